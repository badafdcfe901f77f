/** Checks every request, limits its memory, and decides who answers it. */
@NullMarked
package dev.doorbuster.gateway.edge;

import org.jspecify.annotations.NullMarked;
