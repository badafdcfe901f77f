/** Adjusts a product's stock, and shows its counts and the movements that led to them. */
@NullMarked
package dev.doorbuster.inventory.stock;

import org.jspecify.annotations.NullMarked;
