/** The catalogue, which never touches stock. */
@NullMarked
package dev.doorbuster.inventory.product;

import org.jspecify.annotations.NullMarked;
