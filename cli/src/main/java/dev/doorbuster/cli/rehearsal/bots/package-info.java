/** Automated buyers among people in one sale, and the share of the units that they get. */
@NullMarked
package dev.doorbuster.cli.rehearsal.bots;

import org.jspecify.annotations.NullMarked;
