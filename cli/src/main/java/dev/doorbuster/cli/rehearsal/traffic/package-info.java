/** Sends, retries and measures requests over a bounded pool of connections. */
@NullMarked
package dev.doorbuster.cli.rehearsal.traffic;

import org.jspecify.annotations.NullMarked;
