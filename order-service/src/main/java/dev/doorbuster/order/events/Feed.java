package dev.doorbuster.order.events;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.request.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Numbers events after their commit, one numbering at a time. So an event that commits late gets a late number, and a
 * reader that has passed some number has missed nothing before it.
 */
@Component
class Feed {
    /** A stored event that has been rewritten keeps its first id in this field. */
    static final String FIXED_ID = "id";

    private static final int ROWS_AT_ONCE = 500;

    private final FeedTable table;
    private final Transactions transactions;
    private final RunningSales running;
    private final SaleJobs jobs;

    Feed(FeedTable table, Transactions transactions, RunningSales running, JobThreads threads) {
        this.table = table;
        this.transactions = transactions;
        this.running = running;
        this.jobs = threads.create(Feed.class, 1, 250);
    }

    /** A change to a sale sends a signal. Other events, such as those of carts' orders, wait for the regular check. */
    @EventListener(RunningSales.View.class)
    void wake() {
        jobs.submitBatches(FeedTable.NAME, () -> numberSome() == ROWS_AT_ONCE);
    }

    void numberAll() {
        while (numberSome() == ROWS_AT_ONCE) {}
    }

    /** Returns how many rows it has numbered. */
    int numberSome() {
        if (table.unnumbered(1).isEmpty()) {
            return 0;
        }
        int numbered = transactions.call(() -> {
            long position = table.lockEnd();
            Map<Long, Long> positions = new LinkedHashMap<>();
            for (FeedTable.Unnumbered row : table.unnumbered(ROWS_AT_ONCE)) {
                position += row.size();
                positions.put(row.seq(), position);
            }
            if (!positions.isEmpty()) {
                Transactions.expectRows(positions.size(), table.number(positions));
                table.moveEnd(position);
            }
            return positions.size();
        });
        // The pushes have something to send now.
        running.wakeJobs();
        return numbered;
    }

    /** The position alone would not be unique, because a restored ledger uses the same positions again. */
    static String idOf(JsonNode stored, long position, long atMs) {
        return stored.has(FIXED_ID)
                ? stored.path(FIXED_ID).asString()
                : "evt_" + Ids.hash(Long.toString(position), Long.toString(atMs), stored.toString());
    }

    /** The position of the newest event. */
    long end() {
        return table.end();
    }

    Event at(long position) {
        return after(position - 1, 1).get(0);
    }

    List<Event> after(long position, int limit) {
        return pageAfter(position, limit, List.of()).events();
    }

    /** {@code end} is the last position that was looked at, whether or not its event is among {@code events}. */
    record Page(List<Event> events, long end) {}

    /**
     * Looks at the next {@code limit} events, and returns those of the given types, or all if no type is given. A rush
     * writes thousands of events a second, so a row is parsed only if its text mentions one of the types.
     */
    Page pageAfter(long position, int limit, List<String> types) {
        List<Event> events = new ArrayList<>();
        long end = position;
        for (FeedTable.Batch batch : table.between(position, position + limit)) {
            end = Math.min(batch.lastPosition(), position + limit);
            if (!types.isEmpty() && types.stream().noneMatch(batch.events()::contains)) {
                continue;
            }
            long next = batch.lastPosition() - batch.size();
            for (JsonNode stored : JsonMapper.shared().readTree(batch.events())) {
                next++;
                String type = stored.path("type").asString();
                if (next > position && next <= end && (types.isEmpty() || types.contains(type))) {
                    events.add(new Event(
                            next,
                            idOf(stored, next, batch.atMs()),
                            type,
                            Instant.ofEpochMilli(batch.atMs()),
                            stored.path("data")));
                }
            }
        }
        return new Page(events, end);
    }
}
