/** Imports products and stock from a merchant's CSV or xlsx file. One bad row stops the whole import. */
@NullMarked
package dev.doorbuster.inventory.importing;

import org.jspecify.annotations.NullMarked;
