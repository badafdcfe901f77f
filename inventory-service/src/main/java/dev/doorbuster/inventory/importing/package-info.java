/** Reads a merchant's CSV and xlsx files, and imports products and stock from them. One bad row stops the whole import. */
@NullMarked
package dev.doorbuster.inventory.importing;

import org.jspecify.annotations.NullMarked;
