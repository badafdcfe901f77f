/** The conventions that all requests follow: strict JSON, limits, ids and idempotency keys. */
@NullMarked
package dev.doorbuster.common.request;

import org.jspecify.annotations.NullMarked;
