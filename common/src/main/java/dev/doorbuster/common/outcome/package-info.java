/** What has become of a ticket. The buyer reads it from the seckill service, and support from the order service. */
@NullMarked
package dev.doorbuster.common.outcome;

import org.jspecify.annotations.NullMarked;
