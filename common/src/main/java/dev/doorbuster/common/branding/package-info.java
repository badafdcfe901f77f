/** The shop's name, logo, links and pictures, as the inventory service keeps them and the gateway shows them. */
@NullMarked
package dev.doorbuster.common.branding;

import org.jspecify.annotations.NullMarked;
