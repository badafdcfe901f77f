/** Sends, retries and measures requests over bounded pools of connections. */
@NullMarked
package dev.doorbuster.cli.rehearsal.traffic;

import org.jspecify.annotations.NullMarked;
