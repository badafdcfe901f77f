/** Money that the shop owes. Its own backend moves it; these records say what is due. */
@NullMarked
package dev.doorbuster.order.refund;

import org.jspecify.annotations.NullMarked;
