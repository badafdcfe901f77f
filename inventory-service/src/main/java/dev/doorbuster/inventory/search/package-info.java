/** Finds, sorts and counts products in an index that each instance keeps in memory. */
@NullMarked
package dev.doorbuster.inventory.search;

import org.jspecify.annotations.NullMarked;
