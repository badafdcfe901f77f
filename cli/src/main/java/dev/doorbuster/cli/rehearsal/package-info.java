/** Runs a whole sale through the gateway and reports a verdict. */
@NullMarked
package dev.doorbuster.cli.rehearsal;

import org.jspecify.annotations.NullMarked;
