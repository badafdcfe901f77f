/** Takes uploaded pictures, scales them to the sizes that the pages show, and keeps those in MySQL. */
@NullMarked
package dev.doorbuster.inventory.picture;

import org.jspecify.annotations.NullMarked;
