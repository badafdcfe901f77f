/** Compares a file of products with the catalogue, and applies it in one transaction. */
@NullMarked
package dev.doorbuster.inventory.productimport;

import org.jspecify.annotations.NullMarked;
