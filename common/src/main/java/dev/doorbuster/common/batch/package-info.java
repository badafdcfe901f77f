/** Requests that a gateway sends to a service together, so that they share a read or a commit. */
@NullMarked
package dev.doorbuster.common.batch;

import org.jspecify.annotations.NullMarked;
