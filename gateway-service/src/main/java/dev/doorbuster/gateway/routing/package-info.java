/** Which service gets a request, and which of its instances. */
@NullMarked
package dev.doorbuster.gateway.routing;

import org.jspecify.annotations.NullMarked;
