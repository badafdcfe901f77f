package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Terms;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.PromotionRevision;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * An admin's changes to promotions. Each one takes the next revision, which locks the counter until the commit. So
 * changes run one at a time, and what they check after that step stays true.
 */
@Component
record ManagePromotions(
        Transactions transactions,
        Idempotency idempotency,
        PromotionTable table,
        CodeTable codes,
        PromotionRevision revisions,
        Promotions promotions,
        Clock clock) {
    private static final int MAX_PROMOTIONS = 10_000;

    StoredPromotion create(Caller admin, IdempotencyKey key, Definition definition) {
        ObjectNode json = definition.toJson();
        Terms terms = definition.terms();
        return announce(idempotency.once(admin, "promotions", key, json, () -> {
            String id = Ids.random("promo-");
            long revision = revisions.next();
            requireFreeCode(terms, id);
            if (table.selectCount(where("deleted", false)) >= MAX_PROMOTIONS) {
                throw Problem.invalid("promotions are limited to " + MAX_PROMOTIONS + "; delete some that have ended")
                        .raise();
            }
            // MySQL replaces the seq of 0 with the next number.
            table.insert(new StoredPromotion(
                    0,
                    id,
                    json.toString(),
                    terms.code(),
                    terms.maxUses(),
                    terms.maxUsesPerBuyer(),
                    0,
                    false,
                    revision,
                    clock.millis(),
                    0));
            return id;
        }));
    }

    StoredPromotion replace(String id, Definition definition, @Nullable String ifMatch) {
        transactions.run(() -> {
            if (lock(id, ifMatch).codes() > 0 && !definition.terms().needsCode()) {
                // A client that does not know the field would otherwise give the discount to everybody.
                throw Problem.invalid(
                                "codesOnly must be true, or code be given, because this promotion has single-use codes")
                        .raise();
            }
            long revision = revisions.next();
            requireFreeCode(definition.terms(), id);
            Transactions.expectRows(1, table.replace(id, definition.toJson().toString(), definition.terms(), revision));
        });
        return announce(id);
    }

    StoredPromotion delete(String id, @Nullable String ifMatch) {
        transactions.run(() -> {
            lock(id, ifMatch);
            Transactions.expectRows(1, table.markDeleted(id, revisions.next()));
        });
        return announce(id);
    }

    StoredPromotion read(String id) {
        return require(where("id", id));
    }

    /** A page ends early if its rows are large, because 1,000 of the largest promotions would not fit the heap. */
    Page<StoredPromotion> list(PageQuery page) {
        List<StoredPromotion> rows = new ArrayList<>();
        int length = 0;
        for (StoredPromotion row : table.newestFirst(page.beforeSeq(), query -> query.eq("deleted", false))) {
            if (rows.size() == page.limit() || length >= PageQuery.MAX_BYTES) {
                return new Page<>(rows, Long.toString(rows.get(rows.size() - 1).seq()));
            }
            rows.add(row);
            length += row.definition().length();
        }
        return new Page<>(rows, null);
    }

    /** Locks the promotion's row for the rest of the caller's transaction. */
    StoredPromotion lock(String id, @Nullable String ifMatch) {
        StoredPromotion locked = require(where("id", id).last("FOR UPDATE"));
        EntityTag.requireMatch(ifMatch, locked.tag());
        return locked;
    }

    private StoredPromotion announce(String id) {
        promotions.announceChange();
        return Objects.requireNonNull(table.selectById(id));
    }

    private void requireFreeCode(Terms terms, String id) {
        String code = terms.code();
        if (code == null) {
            return;
        }
        // A stored code may be another spelling of this one, such as its full-width form.
        String otherSpelling = promotions.recent().codeFor(code).orElse(code);
        Stream<String> ordinary =
                table
                        .selectList(new QueryWrapper<StoredPromotion>()
                                .in("code", code, otherSpelling)
                                .ne("id", id))
                        .stream()
                        .map(StoredPromotion::id);
        Stream<String> generated = CodeFormat.parse(code).stream()
                .flatMap(each -> codes.find(List.of(each)).stream())
                .map(Coupons.SingleUse::promotionId);
        Optional<String> holder = Stream.concat(ordinary, generated).findFirst();
        if (holder.isPresent()) {
            throw Problem.conflict("CODE_TAKEN", "code " + code + " belongs to promotion " + holder.get() + ".")
                    .raise();
        }
    }

    private StoredPromotion require(QueryWrapper<StoredPromotion> query) {
        return table.selectList(query).stream()
                .filter(row -> !row.deleted())
                .findAny()
                .orElseThrow(() -> Problem.notFound("promotion").raise());
    }

    private static QueryWrapper<StoredPromotion> where(String column, Object value) {
        return new QueryWrapper<StoredPromotion>().eq(column, value);
    }
}
