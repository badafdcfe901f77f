package dev.doorbuster.order.provider;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.function.Predicate;

/** Lists a period for a provider that makes one bill for each day. */
public final class DailyBills {
    private DailyBills() {}

    /**
     * Goes through the period's days, and stops at the first whose bill is not ready.
     *
     * @param zone the one in which the provider's days begin
     * @param listDay hands over the day's entries, or returns false if its bill is not ready
     * @return up to when the list is complete, as for {@link ProviderAccount#list}
     */
    public static Instant list(Instant from, Instant to, ZoneOffset zone, Predicate<LocalDate> listDay) {
        Instant complete = from;
        while (complete.isBefore(to)) {
            LocalDate day = LocalDate.ofInstant(complete, zone);
            if (!listDay.test(day)) {
                return complete;
            }
            complete = day.plusDays(1).atStartOfDay().toInstant(zone);
        }
        return to;
    }
}
