/** Receives a CSV or xlsx file, and reads it as a header and rows of cells. The imports of products and of shipments share this. */
@NullMarked
package dev.doorbuster.inventory.importing;

import org.jspecify.annotations.NullMarked;
