/** Guest tokens, and merging a guest's cart into an account's. */
@NullMarked
package dev.doorbuster.cart.guest;

import org.jspecify.annotations.NullMarked;
