/** Runs background work only after a request has asked for it, so that an idle gateway has none. */
@NullMarked
package dev.doorbuster.gateway.background;

import org.jspecify.annotations.NullMarked;
