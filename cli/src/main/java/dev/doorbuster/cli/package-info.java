/** The command line: options in, results out. */
@NullMarked
package dev.doorbuster.cli;

import org.jspecify.annotations.NullMarked;
