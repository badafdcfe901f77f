/** Records how a sale goes over time. */
@NullMarked
package dev.doorbuster.cli.rehearsal.timeline;

import org.jspecify.annotations.NullMarked;
