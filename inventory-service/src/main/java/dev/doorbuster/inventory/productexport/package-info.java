/** Sends the catalogue as a CSV file that imports back unchanged. */
@NullMarked
package dev.doorbuster.inventory.productexport;

import org.jspecify.annotations.NullMarked;
