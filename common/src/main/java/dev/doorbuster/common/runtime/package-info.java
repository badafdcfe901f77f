/** What every service starts with: its settings, clock, JSON mapper, scheduler and Redis client. */
@NullMarked
package dev.doorbuster.common.runtime;

import org.jspecify.annotations.NullMarked;
