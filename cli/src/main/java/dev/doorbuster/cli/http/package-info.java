/** The HTTP client of all commands, on Apache HttpCore. Only the benchmark's load generator has connections of its own kind. */
@NullMarked
package dev.doorbuster.cli.http;

import org.jspecify.annotations.NullMarked;
