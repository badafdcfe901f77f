package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.problem.FaultLog;
import java.util.concurrent.atomic.AtomicLong;

/** The bytes that all connections together may hold for one purpose. */
final class MemoryBudget {
    private final FaultLog faults = new FaultLog(MemoryBudget.class);
    private final AtomicLong usedBytes = new AtomicLong();
    private final long limitBytes;
    private final String complaint;

    MemoryBudget(String purpose, long limitBytes) {
        this.limitBytes = limitBytes;
        this.complaint = "The " + (limitBytes >> 20) + " MiB for " + purpose + " are used up; closing connections";
    }

    /** Takes the bytes, or logs that it cannot and returns false. A negative number gives bytes back. */
    boolean take(long bytes) {
        return take(bytes, limitBytes);
    }

    /** As {@link #take}, but leaves the last quarter of the budget to the connections that are already open. */
    boolean takeForNewConnection(long bytes) {
        return take(bytes, limitBytes / 4 * 3);
    }

    private boolean take(long bytes, long mostBytes) {
        if (bytes != 0 && usedBytes.addAndGet(bytes) > mostBytes && bytes > 0) {
            usedBytes.addAndGet(-bytes);
            faults.warn(complaint);
            return false;
        }
        return true;
    }
}
