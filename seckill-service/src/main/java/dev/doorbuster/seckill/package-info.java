/** The seckill service: sales, entries and claims. */
@NullMarked
package dev.doorbuster.seckill;

import org.jspecify.annotations.NullMarked;
