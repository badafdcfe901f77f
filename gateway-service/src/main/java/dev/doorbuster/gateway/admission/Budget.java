package dev.doorbuster.gateway.admission;

import dev.doorbuster.gateway.limits.Limits;

/**
 * Admits a number of attempts each second, in proportion to the units left. The count starts afresh every second and is
 * never zero, so buyers who were admitted and did not buy cannot leave units unsold.
 */
public final class Budget {
    private long second;
    private long admitted;
    private double allowed;

    public synchronized boolean admits(long unitsLeft, Limits.Admission settings, long nowMs) {
        // A thread that read the clock a moment ago must not go back to the last second. A larger step back means that
        // the clock was set, and is followed.
        if (nowMs / 1000 > second || nowMs / 1000 < second - 1) {
            second = nowMs / 1000;
            admitted = 0;
            // This is fixed for the second. Admitted buyers lower the units left, and would otherwise count twice.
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
