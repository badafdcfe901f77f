/** Turns the rows of a file into products, whichever shop system wrote it. It never looks at the catalogue. */
@NullMarked
package dev.doorbuster.inventory.productfile;

import org.jspecify.annotations.NullMarked;
