/** Keeps a sale going, and its promises, when Redis fails. */
@NullMarked
package dev.doorbuster.seckill.fallback;

import org.jspecify.annotations.NullMarked;
