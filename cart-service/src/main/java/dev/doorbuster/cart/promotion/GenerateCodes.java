package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Makes a promotion's single-use codes, all in one transaction. No cart's price changes, so it takes no revision. */
@Component
record GenerateCodes(
        Idempotency idempotency,
        ManagePromotions manage,
        PromotionTable table,
        CodeTable codes,
        Promotions promotions) {
    private static final int MAX_IN_A_REQUEST = 100_000;
    private static final int MAX_OF_A_PROMOTION = 1_000_000;

    record Request(@NotNull @Min(1) @Max(MAX_IN_A_REQUEST) Integer count) {}

    record Generated(int count, int total) {}

    Generated generate(Caller admin, IdempotencyKey key, String id, Request request) {
        int count = request.count();
        Rules rules = promotions.fresh();
        String total = idempotency.once(admin, "promotions/" + id + "/codes", key, request, () -> {
            StoredPromotion promotion = manage.read(id);
            requireRoom(promotion, count);
            codes.insert(
                    promotion,
                    Stream.generate(CodeFormat::random)
                            .filter(code -> !rules.knows(code))
                            .limit(count)
                            .toList());
            // Checkouts need the promotion's row, so we lock it only now that the slow part is done.
            StoredPromotion locked = manage.lock(id, null);
            requireRoom(locked, count);
            Transactions.expectRows(1, table.addCodes(id, count));
            return Integer.toString(locked.codes() + count);
        });
        return new Generated(count, Integer.parseInt(total));
    }

    private static void requireRoom(StoredPromotion promotion, int count) {
        if (promotion.code() == null && !promotion.codesOnly()) {
            throw Problem.conflict(
                            "AUTOMATIC_PROMOTION",
                            "This promotion applies to every cart without a code. Set codesOnly first.")
                    .raise();
        }
        if (promotion.codes() + count > MAX_OF_A_PROMOTION) {
            throw Problem.conflict(
                            "TOO_MANY_CODES",
                            "count is too high: a promotion may have %d codes, and this one has %d."
                                    .formatted(MAX_OF_A_PROMOTION, promotion.codes()))
                    .raise();
        }
    }
}
