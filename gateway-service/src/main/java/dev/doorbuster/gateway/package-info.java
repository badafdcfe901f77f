/** The gateway: it answers what it can from memory, and sends the rest on to the services. */
@NullMarked
package dev.doorbuster.gateway;

import org.jspecify.annotations.NullMarked;
