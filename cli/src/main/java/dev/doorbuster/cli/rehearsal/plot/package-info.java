/** Draws values over time as inline SVG. */
@NullMarked
package dev.doorbuster.cli.rehearsal.plot;

import org.jspecify.annotations.NullMarked;
