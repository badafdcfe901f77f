/** Limits per user and per address: judged in this instance's memory, and shared with the others through Redis. */
@NullMarked
package dev.doorbuster.gateway.ratelimit;

import org.jspecify.annotations.NullMarked;
