/** Warms up the gateway, and through it the services, with rushes on scratch sales. */
@NullMarked
package dev.doorbuster.gateway.warmup;

import org.jspecify.annotations.NullMarked;
