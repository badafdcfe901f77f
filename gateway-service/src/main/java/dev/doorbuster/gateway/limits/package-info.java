/** The rate limits and the block list, which an admin changes on all running gateways at once. */
@NullMarked
package dev.doorbuster.gateway.limits;

import org.jspecify.annotations.NullMarked;
