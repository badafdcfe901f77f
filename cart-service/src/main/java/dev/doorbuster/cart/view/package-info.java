/** The priced cart that every cart route answers with. */
@NullMarked
package dev.doorbuster.cart.view;

import org.jspecify.annotations.NullMarked;
