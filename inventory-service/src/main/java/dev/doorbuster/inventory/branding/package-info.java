/** Keeps the shop's name, logo and links, and the other hosts that its pictures may come from. */
@NullMarked
package dev.doorbuster.inventory.branding;

import org.jspecify.annotations.NullMarked;
