package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.ledger.PromotionRevision;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This instance's copy of the promotions. It takes no lock, so a caller never waits for another's query. */
@Component
@DependsOnDatabaseInitialization
public class Promotions {
    private final PromotionTable table;
    private final PromotionRevision revisions;
    private final Clock clock;
    private final AtomicReference<Copy> current;

    /** Has every change up to its revision, and perhaps some later ones. */
    private record Copy(long revision, Map<String, Promotion> byId, Rules rules) {}

    Promotions(PromotionTable table, PromotionRevision revisions, Clock clock) {
        this.table = table;
        this.revisions = revisions;
        this.clock = clock;
        this.current = new AtomicReference<>(
                load(revisions.latest(), Map.of(), new QueryWrapper<StoredPromotion>().eq("deleted", false)));
    }

    /** From memory: behind MySQL by one poll at most while MySQL answers, and never behind the clock. */
    public Rules recent() {
        Rules rules = held().rules();
        return rules.holdAt(clock.millis())
                ? rules
                : current.updateAndGet(copy -> new Copy(
                                copy.revision(), copy.byId(), copy.rules().at(clock.millis())))
                        .rules();
    }

    /** With every change committed so far. Not for a transaction that has taken or released uses, as it may roll back. */
    public Rules fresh() {
        catchUp();
        return recent();
    }

    @Scheduled(fixedDelay = 250)
    void catchUp() {
        long latest = revisions.latest();
        Copy base = held();
        if (latest > base.revision()) {
            Copy loaded =
                    load(latest, base.byId(), new QueryWrapper<StoredPromotion>().gt("revision", base.revision()));
            current.updateAndGet(copy -> copy.revision() < latest ? loaded : copy);
        }
    }

    private Copy load(long revision, Map<String, Promotion> base, QueryWrapper<StoredPromotion> changes) {
        Map<String, Promotion> byId = new HashMap<>(base);
        for (StoredPromotion row : table.select(changes)) {
            if (row.deleted()) {
                byId.remove(row.id());
            } else {
                byId.put(row.id(), row.toPromotion());
            }
        }
        return new Copy(revision, byId, new Rules(byId.values(), clock.millis()));
    }

    private Copy held() {
        return Objects.requireNonNull(current.get());
    }
}
