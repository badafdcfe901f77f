/** The inventory service: products, stock and its journal. */
@NullMarked
package dev.doorbuster.inventory;

import org.jspecify.annotations.NullMarked;
