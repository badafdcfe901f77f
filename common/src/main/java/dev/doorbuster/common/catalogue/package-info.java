/** The copies of products that Redis keeps for carts, and how they are withdrawn. */
@NullMarked
package dev.doorbuster.common.catalogue;

import org.jspecify.annotations.NullMarked;
