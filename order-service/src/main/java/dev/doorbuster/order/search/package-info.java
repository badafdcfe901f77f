/** Finds orders by a name, a phone, an e-mail address or an id, through an index that is filled in the background. */
@NullMarked
package dev.doorbuster.order.search;

import org.jspecify.annotations.NullMarked;
