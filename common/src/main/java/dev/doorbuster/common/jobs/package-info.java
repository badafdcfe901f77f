/** Knows which sales are running, and runs background jobs for them when something has changed. */
@NullMarked
package dev.doorbuster.common.jobs;

import org.jspecify.annotations.NullMarked;
