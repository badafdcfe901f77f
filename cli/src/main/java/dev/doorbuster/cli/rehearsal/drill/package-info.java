/** Breaks the local stack in the middle of a rush, repairs it, and measures the recovery. */
@NullMarked
package dev.doorbuster.cli.rehearsal.drill;

import org.jspecify.annotations.NullMarked;
