/** Answers losers on the spot, from a short-lived notice of the sale's state. */
@NullMarked
package dev.doorbuster.gateway.notice;

import org.jspecify.annotations.NullMarked;
