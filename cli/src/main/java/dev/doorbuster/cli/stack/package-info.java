/** A local stack: Redis, MySQL and the services as processes on loopback, kept in one data folder. */
@NullMarked
package dev.doorbuster.cli.stack;

import org.jspecify.annotations.NullMarked;
