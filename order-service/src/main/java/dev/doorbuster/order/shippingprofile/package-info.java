/** The admins' routes that list, save and delete shipping profiles. */
@NullMarked
package dev.doorbuster.order.shippingprofile;

import org.jspecify.annotations.NullMarked;
