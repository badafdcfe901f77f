package dev.doorbuster.seckill.entry;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Purchase;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.DecideAsks;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Answers a batch of entries and purchases: checks each by itself, then asks the gate once for all that remain. */
@Component
class AnswerAttempts {
    private final TokenVerifier tokens;
    private final PurchaseUrls urls;
    private final DecideAsks gate;
    private final Clock clock;

    AnswerAttempts(TokenVerifier tokens, PurchaseUrls urls, DecideAsks gate, Clock clock) {
        this.tokens = tokens;
        this.urls = urls;
        this.gate = gate;
        this.clock = clock;
    }

    private record Accepted(String orderId, String status) {}

    List<Answer> answer(String saleId, List<Attempt> attempts) {
        if (!Ids.isSale(saleId)) {
            return Collections.nCopies(attempts.size(), Refusal.NO_SALE.answer());
        }
        long nowMs = clock.millis();
        Answer[] answers = new Answer[attempts.size()];
        List<Ask> asks = new ArrayList<>();
        for (int i = 0; i < answers.length; i++) {
            try {
                asks.add(toAsk(saleId, attempts.get(i), nowMs));
            } catch (ProblemException refused) {
                answers[i] = Answer.of(refused.problem());
            }
        }
        List<Verdict> verdicts = gate.ask(saleId, asks, nowMs);
        for (int i = 0, asked = 0; i < answers.length; i++) {
            if (answers[i] == null) {
                answers[i] = toAnswer(saleId, asks.get(asked), verdicts.get(asked), nowMs);
                asked++;
            }
        }
        return List.of(answers);
    }

    private Ask toAsk(String saleId, Attempt attempt, long nowMs) {
        String buyerId = tokens.verify(attempt.authorization()).id();
        Purchase purchase = attempt.purchase();
        if (purchase == null) {
            return new Ask(Ask.Kind.ENTRY, "", buyerId, "", 0);
        }
        Ask.Kind kind = switch (urls.check(purchase.entry(), saleId, buyerId, nowMs)) {
            case VALID -> Ask.Kind.PURCHASE;
            case EXPIRED -> Ask.Kind.REPLAY;
            case FORGED -> throw Refusal.INVALID_ENTRY.problem().raise();
        };
        String orderId = Ids.order(saleId, buyerId, new IdempotencyKey(purchase.key()));
        return new Ask(kind, orderId, buyerId, Objects.requireNonNullElse(purchase.sku(), ""), purchase.quantity());
    }

    private Answer toAnswer(String saleId, Ask ask, Verdict verdict, long nowMs) {
        if (verdict.refusal() != null) {
            return verdict.refusal().answer();
        }
        return ask.kind() == Ask.Kind.ENTRY
                ? Answer.of(200, urls.issue(saleId, ask.buyerId(), nowMs))
                : Answer.of(202, new Accepted(ask.id(), verdict.status()));
    }
}
