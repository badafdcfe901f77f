/** A product's units: adjustments by delta, the counts and their journal. */
@NullMarked
package dev.doorbuster.inventory.stock;

import org.jspecify.annotations.NullMarked;
