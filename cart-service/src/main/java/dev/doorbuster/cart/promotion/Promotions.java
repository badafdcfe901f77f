package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.jobs.Broadcasts;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.PromotionRevision;
import jakarta.validation.Validator;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This instance's copy of the promotions. It leaves out any that it cannot read. */
@Component
@DependsOnDatabaseInitialization
public class Promotions {
    private static final Logger log = LoggerFactory.getLogger(Promotions.class);
    private static final String CHANNEL = "doorbuster:promotion-changed";

    private final PromotionTable table;
    private final PromotionRevision revisions;
    private final StringRedisTemplate redis;
    private final SaleJobs job;
    private final Validator validator;
    private final Clock clock;
    private final AtomicReference<Rules> rules = new AtomicReference<>(new Rules(List.of(), 0));
    private final Map<String, Promotion> byId = new HashMap<>();
    /** The copy has every change up to this revision, and perhaps some later ones. */
    private volatile long revision;

    Promotions(
            PromotionTable table,
            PromotionRevision revisions,
            StringRedisTemplate redis,
            Broadcasts broadcasts,
            Validator validator,
            JobThreads threads,
            Clock clock) {
        this.table = table;
        this.revisions = revisions;
        this.redis = redis;
        this.job = threads.create(Promotions.class, 1, Timing.SIGNAL_GAP_MS);
        this.validator = validator;
        this.clock = clock;
        load(revisions.latest(), query -> query.eq("deleted", false));
        broadcasts.listen(CHANNEL, (message, pattern) -> catchUpSoon());
    }

    /** From memory, without waiting. It is at most a second behind MySQL, and starts and ends follow the clock. */
    public Rules recent() {
        Rules held = Objects.requireNonNull(rules.get());
        return held.holdAt(clock.millis()) ? held : rules.updateAndGet(latest -> latest.at(clock.millis()));
    }

    /** With every change committed so far. Do not call it in a transaction that changes uses, which may roll back. */
    public Rules fresh() {
        catchUp();
        return recent();
    }

    /** This instance has the change when the call returns, and the others a moment later. */
    void announceChange() {
        catchUp();
        try {
            redis.convertAndSend(CHANNEL, "");
        } catch (DataAccessException e) {
            log.debug("The other instances will find the change when they next ask MySQL", e);
        }
    }

    /** The timer finds what no broadcast brought: a promotion that ran out or came back, or a lost message. */
    @Scheduled(fixedDelay = Timing.RECHECK_MS)
    void catchUpSoon() {
        job.submit(this::catchUp);
    }

    private void catchUp() {
        long latest = revisions.latest();
        if (latest > revision) {
            // One caller loads, and the others wait for it. That is no longer than loading the same rows themselves.
            synchronized (byId) {
                if (latest > revision) {
                    load(latest, query -> query.gt("revision", revision));
                }
            }
        }
    }

    private void load(long latest, Consumer<QueryWrapper<StoredPromotion>> changes) {
        int count = 0;
        for (StoredPromotion row : table.newestFirst(Long.MAX_VALUE, changes)) {
            byId.remove(row.id());
            try {
                if (!row.deleted()) {
                    byId.put(row.id(), row.toPromotion(validator));
                }
            } catch (RuntimeException e) {
                log.error("Promotion {} is unreadable and applies to no cart; replace or delete it", row.id(), e);
            }
            // The rules keep the old versions in memory, so a long load replaces them as it goes.
            if (++count % 500 == 0) {
                rules.set(new Rules(byId.values(), clock.millis()));
            }
        }
        rules.set(new Rules(byId.values(), clock.millis()));
        revision = latest;
    }
}
