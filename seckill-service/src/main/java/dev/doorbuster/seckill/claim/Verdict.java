package dev.doorbuster.seckill.claim;

import dev.doorbuster.common.attempt.Refusal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an {@link Ask}: a refusal, or a yes.
 *
 * @param status for a yes, the claim's status; for an entry, empty or {@link #CLAIMANT}
 * @param firstId set if the purchase was first made under another id, because the buyer's household has changed since
 */
public record Verdict(
        @Nullable Refusal refusal, String status, @Nullable String firstId) {
    /** The buyer has had a claim in this sale. */
    public static final String CLAIMANT = "CLAIMANT";

    public Verdict(@Nullable Refusal refusal, String status) {
        this(refusal, status, null);
    }

    public String orderId(Ask ask) {
        return firstId == null ? ask.id() : firstId;
    }

    public static List<Verdict> allRefused(List<Ask> asks, Refusal refusal) {
        return Collections.nCopies(asks.size(), new Verdict(refusal, ""));
    }

    static Verdict parse(String result) {
        if (!result.startsWith("+")) {
            return new Verdict(Refusal.valueOf(result), "");
        }
        String[] statusAndId = result.substring(1).split(" ", 2);
        // What follows a slash counts restocked units, and is no part of the order's status.
        String status = statusAndId[0].split("/", 2)[0];
        return new Verdict(null, status, statusAndId.length == 2 ? statusAndId[1] : null);
    }
}
