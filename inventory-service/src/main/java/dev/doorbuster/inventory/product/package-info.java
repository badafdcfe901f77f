/** Saves and shows products. Saving a product never changes its stock. */
@NullMarked
package dev.doorbuster.inventory.product;

import org.jspecify.annotations.NullMarked;
