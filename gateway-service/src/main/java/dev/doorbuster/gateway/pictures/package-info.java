/** Keeps the uploaded pictures in memory, so that a crowd's pictures cost the services nothing. */
@NullMarked
package dev.doorbuster.gateway.pictures;

import org.jspecify.annotations.NullMarked;
