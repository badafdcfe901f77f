package dev.doorbuster.seckill.entry;

import dev.doorbuster.seckill.proof.Challenges;
import dev.doorbuster.seckill.rules.Rules;
import dev.doorbuster.seckill.rules.Screening;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies a sale's rules to a buyer who has no claim or ticket yet. */
@Component
record EntryChecks(Screening screening, Challenges challenges) {
    /** Raises a 403, or returns the challenge that the buyer has solved, if one is needed. */
    @Nullable
    String admit(String saleId, Rules rules, PendingAttempt attempt, long nowMs) {
        screening.check(saleId, rules, attempt.buyerId(), attempt.request().authorization(), nowMs);
        return rules.proofOfWork() == null
                ? null
                : challenges.check(attempt.form().altcha(), saleId, attempt.buyerId(), nowMs);
    }

    String household(String saleId, Rules rules, PendingAttempt attempt) {
        return screening.household(saleId, rules, attempt.request().authorization());
    }
}
