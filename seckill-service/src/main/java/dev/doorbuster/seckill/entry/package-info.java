/** What buyers do in a sale: get a personal purchase URL, then use it. */
@NullMarked
package dev.doorbuster.seckill.entry;

import org.jspecify.annotations.NullMarked;
