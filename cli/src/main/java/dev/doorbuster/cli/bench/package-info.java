/** Measures a local stack against one nginx worker that gives a fixed answer. */
@NullMarked
package dev.doorbuster.cli.bench;

import org.jspecify.annotations.NullMarked;
