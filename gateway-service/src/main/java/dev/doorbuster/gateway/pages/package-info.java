/** Keeps the public sale and product documents in memory, so that a watching crowd costs the services nothing. */
@NullMarked
package dev.doorbuster.gateway.pages;

import org.jspecify.annotations.NullMarked;
