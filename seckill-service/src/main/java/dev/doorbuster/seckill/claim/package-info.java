/** Takes units from a sale's gate, and reads what is left. */
@NullMarked
package dev.doorbuster.seckill.claim;

import org.jspecify.annotations.NullMarked;
