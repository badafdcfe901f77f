/** The settings of the gateway's filters, which an admin changes live on every instance. */
@NullMarked
package dev.doorbuster.gateway.limits;

import org.jspecify.annotations.NullMarked;
