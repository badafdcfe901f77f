/** Refuses attempts without asking Redis, from a short-lived copy of the sale's state. */
@NullMarked
package dev.doorbuster.gateway.notice;

import org.jspecify.annotations.NullMarked;
