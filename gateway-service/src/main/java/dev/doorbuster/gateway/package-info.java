/** The gateway: it answers what it can and passes on little. */
@NullMarked
package dev.doorbuster.gateway;

import org.jspecify.annotations.NullMarked;
