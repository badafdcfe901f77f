package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Terms;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.PromotionRevision;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.time.Clock;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Taking a revision makes changes take turns, so the checks that follow it hold until the commit. */
@Component
class ManagePromotions {
    private static final int MOST = 10_000;

    private final Transactions transactions;
    private final Idempotency idempotency;
    private final PromotionTable table;
    private final PromotionRevision revisions;
    private final Promotions promotions;
    private final Clock clock;

    ManagePromotions(
            Transactions transactions,
            Idempotency idempotency,
            PromotionTable table,
            PromotionRevision revisions,
            Promotions promotions,
            Clock clock) {
        this.transactions = transactions;
        this.idempotency = idempotency;
        this.table = table;
        this.revisions = revisions;
        this.promotions = promotions;
        this.clock = clock;
    }

    StoredPromotion create(Caller admin, IdempotencyKey key, Definition definition) {
        ObjectNode json = definition.toJson();
        return onceInForce(idempotency.once(admin, "promotions", key, json, () -> {
            String id = Ids.random("promo-");
            long revision = revisions.next();
            requireFreeCode(definition.terms(), id);
            if (table.countUndeleted() >= MOST) {
                throw Problem.invalid("promotions are limited to " + MOST + "; delete some that have ended")
                        .raise();
            }
            table.insert(id, json.toString(), definition.terms(), revision, clock.millis());
            return id;
        }));
    }

    StoredPromotion replace(String id, Definition definition) {
        transactions.run(() -> {
            undeleted(table.lock(id));
            long revision = revisions.next();
            requireFreeCode(definition.terms(), id);
            Transactions.expectRows(1, table.replace(id, definition.toJson().toString(), definition.terms(), revision));
        });
        return onceInForce(id);
    }

    StoredPromotion delete(String id) {
        transactions.run(() -> {
            undeleted(table.lock(id));
            Transactions.expectRows(1, table.markDeleted(id, revisions.next()));
        });
        return onceInForce(id);
    }

    StoredPromotion read(String id) {
        return undeleted(table.find(id));
    }

    Page<StoredPromotion> list(PageQuery page) {
        return page.fetch(
                new QueryWrapper<StoredPromotion>().eq("deleted", false), table::select, StoredPromotion::seq);
    }

    private StoredPromotion onceInForce(String id) {
        promotions.catchUp();
        return Objects.requireNonNull(table.find(id));
    }

    private void requireFreeCode(Terms terms, String id) {
        String holder = terms.code() == null ? null : table.holderOf(terms.code());
        if (holder != null && !holder.equals(id)) {
            throw Problem.conflict("CODE_TAKEN", "code " + terms.code() + " belongs to promotion " + holder + ".")
                    .raise();
        }
    }

    private static StoredPromotion undeleted(@Nullable StoredPromotion row) {
        if (row == null || row.deleted()) {
            throw Problem.notFound("promotion").raise();
        }
        return row;
    }
}
