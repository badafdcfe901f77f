/** Runs background jobs when something has changed, and knows which sales are running. */
@NullMarked
package dev.doorbuster.common.jobs;

import org.jspecify.annotations.NullMarked;
