/** Entries and purchases as the gateway hands them to the seckill service, many in one call. */
@NullMarked
package dev.doorbuster.common.attempt;

import org.jspecify.annotations.NullMarked;
