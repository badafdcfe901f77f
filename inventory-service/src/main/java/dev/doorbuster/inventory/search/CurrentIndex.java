package dev.doorbuster.inventory.search;

import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.inventory.search.IndexReader.Read;
import dev.doorbuster.inventory.search.ProductChanges.Version;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds this instance's index, and brings it up to date before each use. */
@Component
@EnableConfigurationProperties(SearchSettings.class)
class CurrentIndex {
    private final FaultLog faults = new FaultLog(CurrentIndex.class);
    private final Lock updating = new ReentrantLock();
    private final ProductChanges changes;
    private final IndexReader reader;
    private final long mostBytes;
    private volatile @Nullable Held held;

    /**
     * An index with every product from {@code oldestSeq} on, as it was at this version or later.
     *
     * @param bytes also counts the products that have been replaced since all were read
     */
    record Held(ProductIndex index, Version version, long oldestSeq, long bytes) {
        boolean complete() {
            return oldestSeq == 0;
        }
    }

    CurrentIndex(ProductChanges changes, IndexReader reader, SearchSettings settings, MeterRegistry metrics) {
        this.changes = changes;
        this.reader = reader;
        this.mostBytes = settings.mostBytes();
        metrics.gauge("doorbuster.search.index.bytes", this, self -> {
            Held now = self.held;
            return now == null ? 0 : now.bytes();
        });
        metrics.gauge("doorbuster.search.index.full", this, self -> {
            Held now = self.held;
            return now == null || now.complete() ? 0 : 1;
        });
    }

    /** Returns an index that has every change that was committed before the call. */
    Held get() {
        Held unchanged = heldAt(changes.latest());
        if (unchanged != null) {
            return unchanged;
        }
        updating.lock();
        try {
            Version latest = changes.latest();
            Held next = withChangesUpTo(latest);
            if (next == null) {
                // The old index goes first, so that the heap need not hold two.
                held = null;
                next = readAll(latest);
            }
            held = next;
            return next;
        } finally {
            updating.unlock();
        }
    }

    private @Nullable Held heldAt(Version version) {
        Held now = held;
        return now != null && now.version().equals(version) ? now : null;
    }

    /** Returns null if the log cannot bring the index to this version. */
    private @Nullable Held withChangesUpTo(Version latest) {
        Held old = held;
        if (old == null || old.version().equals(latest)) {
            return old;
        }
        Set<String> skus = changes.between(old.version(), latest);
        if (skus == null || skus.isEmpty()) {
            return null;
        }
        Read changed = reader.withSkus(skus);
        Held next =
                new Held(old.index().with(changed.products()), latest, old.oldestSeq(), old.bytes() + changed.bytes());
        return next.index().newestSeq() == latest.newestSeq() && next.bytes() <= mostBytes ? next : null;
    }

    /** A tenth of the room is left for later changes. */
    private Held readAll(Version latest) {
        Read read = reader.from(latest.newestSeq(), mostBytes / 10 * 9);
        List<IndexedProduct> products = read.products();
        long oldestSeq = 0;
        if (!read.complete()) {
            oldestSeq = products.get(products.size() - 1).seq();
            faults.warn("The search index is full. Searches and categories cover only the newest " + products.size()
                    + " products. Raise the heap or DOORBUSTER_SEARCH_MIB.");
        }
        return new Held(ProductIndex.EMPTY.with(products), latest, oldestSeq, read.bytes());
    }

    /** After a start or an import, this usually reads the products before a search has to wait for them. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void readAhead() {
        inBackground(this::get);
    }

    /** Finds the changes that are not in the log: those of an older release, and those made by hand in MySQL. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void compareWithMysql() {
        inBackground(() -> {
            Held compared = get();
            if (!reader.agreesWith(compared.index(), compared.oldestSeq())
                    && compared.version().equals(changes.latest())) {
                held = null;
            }
        });
    }

    private void inBackground(Runnable work) {
        try {
            work.run();
        } catch (DataAccessException e) {
            faults.warn("The search index could not be brought up to date", e);
        }
    }
}
