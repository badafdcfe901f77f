/** Lists and exports a promotion's single-use codes, which the cart service makes. */
@NullMarked
package dev.doorbuster.order.codes;

import org.jspecify.annotations.NullMarked;
