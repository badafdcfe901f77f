/** What happens to every request before it is routed, cheapest first. */
@NullMarked
package dev.doorbuster.gateway.edge;

import org.jspecify.annotations.NullMarked;
