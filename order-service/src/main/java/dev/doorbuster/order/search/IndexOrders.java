package dev.doorbuster.order.search;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.shipping.Address;
import dev.doorbuster.order.search.IndexTables.Searchable;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/**
 * Keeps the search index up to date, newest orders first. It works a twentieth of the time at most, so that it does not
 * compete with a rush of buyers. After a start, or once somebody searches, it works without a pause until it has caught up.
 */
@Component
public class IndexOrders {
    private static final int BATCH = 1000;
    private static final int TIME_SHARE = 20;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final FaultLog faults = new FaultLog(IndexOrders.class);
    private final Transactions transactions;
    private final IndexTables tables;
    private final SearchQueue queue;
    private final Clock clock;
    private final SaleJobs job;
    private long restUntilNanos = System.nanoTime();

    IndexOrders(Transactions transactions, IndexTables tables, SearchQueue queue, Clock clock, JobThreads threads) {
        this.transactions = transactions;
        this.tables = tables;
        this.queue = queue;
        this.clock = clock;
        this.job = threads.create(IndexOrders.class, 1, 0);
    }

    @Scheduled(fixedDelay = 1000)
    void indexSome() {
        job.submit("the search index", () -> {
            long startNanos = System.nanoTime();
            if (startNanos - restUntilNanos >= 0) {
                indexBatch();
                restUntilNanos = startNanos + TIME_SHARE * (System.nanoTime() - startNanos);
            }
        });
    }

    @Scheduled(initialDelay = 1000)
    void indexAll() {
        job.submitBatches("the search index's backlog", this::indexBatch);
    }

    /** Indexes what has been committed so far. If that takes too long, it goes on in the background and returns false. */
    public boolean catchUp() {
        long startNanos = System.nanoTime();
        while (indexBatch()) {
            if (System.nanoTime() - startNanos > LONGEST_WAIT.toNanos()) {
                indexAll();
                return false;
            }
        }
        return true;
    }

    /** Reads these orders again at once, whatever else is waiting. */
    public void refresh(List<String> orderIds) {
        for (int from = 0; from < orderIds.size(); from += BATCH) {
            List<String> batch = orderIds.subList(from, Math.min(orderIds.size(), from + BATCH));
            transactions.run(() -> {
                tables.lock();
                index(tables.withIds(batch));
            });
        }
    }

    /** Returns true if more may be waiting. */
    private boolean indexBatch() {
        return transactions.call(() -> {
            UnreadOrders unread = tables.lock();
            List<String> changed = queue.take(BATCH);
            long nowMs = clock.millis();
            List<Searchable> fresh = tables.newest(unread, BATCH);
            index(Stream.concat(fresh.stream(), tables.withIds(changed).stream())
                    .toList());
            tables.addTimes(fresh);
            UnreadOrders left = unread.without(
                    fresh.stream()
                            .map(order -> new UnreadOrders.Read(order.seq(), order.updatedMs()))
                            .toList(),
                    fresh.size() == BATCH,
                    nowMs);
            if (!left.equals(unread)) {
                tables.setUnread(left);
            }
            return fresh.size() == BATCH || changed.size() >= BATCH;
        });
    }

    private void index(List<Searchable> orders) {
        if (orders.isEmpty()) {
            return;
        }
        Map<String, List<String>> references =
                tables.references(orders.stream().map(Searchable::id).toList());
        Map<Long, Set<Long>> terms = new TreeMap<>();
        for (Searchable order : orders) {
            terms.put(
                    order.seq(),
                    Terms.ofOrder(
                            order.id(),
                            order.buyerId(),
                            addressOf(order),
                            references.getOrDefault(order.id(), List.of())));
        }
        tables.replaceTerms(terms);
    }

    /** One unreadable address must not stop the index. */
    private @Nullable Address addressOf(Searchable order) {
        if (order.address() == null) {
            return null;
        }
        try {
            Address address = Address.fromJson(order.address());
            if (Objects.nonNull(address) && Objects.nonNull(address.name()) && Objects.nonNull(address.country())) {
                return address;
            }
        } catch (JacksonException unreadable) {
            // Its message could quote the address, so it is not logged.
        }
        faults.warn("The address of order " + order.id() + " is unreadable, so the search leaves it out");
        return null;
    }
}
