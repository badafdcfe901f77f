package dev.doorbuster.seckill.claim;

import dev.doorbuster.common.attempt.Refusal;
import org.jspecify.annotations.Nullable;

/** A refusal, or a yes with the claim's status (empty for an entry). */
public record Verdict(@Nullable Refusal refusal, String status) {
    static Verdict parse(String result) {
        return result.startsWith("+")
                ? new Verdict(null, result.substring(1))
                : new Verdict(Refusal.valueOf(result), "");
    }
}
