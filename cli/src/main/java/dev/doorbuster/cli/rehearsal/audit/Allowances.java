package dev.doorbuster.cli.rehearsal.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a drill's fault excuses, by the promises themselves. Nothing excuses an order that is missing.
 *
 * @param forgottenClaims at most how many claims a lagging replica had not received. As many purchases may end
 *     rejected, and if there were any, a poll may miss
 * @param noExpiry when no order could expire, because the order service or MySQL was down
 * @param unansweredPages whether a poll of the sale's page may get no answer
 */
public record Allowances(long forgottenClaims, @Nullable Outage noExpiry, boolean unansweredPages) {

    public static final Allowances NONE = new Allowances(0, null);

    public Allowances(long forgottenClaims, @Nullable Outage noExpiry) {
        this(forgottenClaims, noExpiry, false);
    }

    public record Outage(Instant from, Instant until) {}
}
