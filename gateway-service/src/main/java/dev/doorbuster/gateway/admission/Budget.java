package dev.doorbuster.gateway.admission;

import dev.doorbuster.gateway.limits.Limits;

/**
 * Lets in a number of attempts each second that follows the units left. It starts afresh every second and is never
 * zero, so buyers who were let in and did not buy cannot leave units unsold.
 */
public final class Budget {
    private long second;
    private long admitted;
    private double allowed;

    public synchronized boolean admits(long unitsLeft, Limits.Admission settings, long nowMs) {
        // A thread that read the clock a moment ago must not reopen the last second; a clock that was set back may.
        if (nowMs / 1000 > second || nowMs / 1000 < second - 1) {
            second = nowMs / 1000;
            admitted = 0;
            // Fixed for the second: those let in lower the units left, and would otherwise be counted twice.
            allowed = Math.max(settings.minBuyers(), (double) unitsLeft * settings.buyersPerUnit());
        }
        boolean admits = admitted < allowed;
        admitted += admits ? 1 : 0;
        return admits;
    }

    public synchronized void giveBack(long admittedAtMs) {
        if (admittedAtMs / 1000 == second && admitted > 0) {
            admitted--;
        }
    }
}
