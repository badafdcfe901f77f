/** The machine underneath: finding, installing and running programs. */
@NullMarked
package dev.doorbuster.cli.host;

import org.jspecify.annotations.NullMarked;
