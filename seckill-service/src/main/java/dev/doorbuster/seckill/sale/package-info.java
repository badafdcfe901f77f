/** A sale's life: created, paused, adjusted, closed and settled. */
@NullMarked
package dev.doorbuster.seckill.sale;

import org.jspecify.annotations.NullMarked;
