/** The simulated buyers and their payment provider. */
@NullMarked
package dev.doorbuster.cli.rehearsal.crowd;

import org.jspecify.annotations.NullMarked;
