package dev.doorbuster.order.search;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The ranges of {@code seq} in which the index has not read any order yet, highest first.
 *
 * <p>Say that the index reads the orders 7 and 9. Order 8 may belong to a transaction that has not committed yet, so a
 * plain cursor would miss it. Here 8 stays unread, like everything from 10 on. A gap is given up after five minutes,
 * because its transaction must then have been rolled back.
 */
record UnreadOrders(List<Range> ranges) {
    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(5);
    private static final int MOST_GAPS = 500;

    /** @param sinceMs a time by which MySQL had given out all these numbers */
    record Range(long first, long last, long sinceMs) {
        String condition() {
            return "seq BETWEEN " + first + " AND " + last;
        }
    }

    record Read(long seq, long updatedMs) {}

    static UnreadOrders parse(@Nullable String json) {
        return json == null
                ? new UnreadOrders(List.of(new Range(1, Long.MAX_VALUE, Long.MAX_VALUE)))
                : JsonMapper.shared().readValue(json, UnreadOrders.class);
    }

    String toJson() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    /** An SQL condition that holds for these ranges. */
    String condition() {
        return ranges.stream().map(Range::condition).collect(Collectors.joining(" OR "));
    }

    /**
     * @param read the highest orders within these ranges, highest first
     * @param more whether there may be lower ones
     */
    UnreadOrders without(List<Read> read, boolean more, long nowMs) {
        List<Range> left = new ArrayList<>();
        int next = 0;
        for (Range range : ranges) {
            long last = range.last();
            long sinceMs = range.sinceMs();
            for (; next < read.size() && read.get(next).seq() >= range.first(); next++) {
                left.add(new Range(read.get(next).seq() + 1, last, sinceMs));
                last = read.get(next).seq() - 1;
                sinceMs = Math.min(sinceMs, read.get(next).updatedMs());
            }
            left.add(new Range(range.first(), last, sinceMs));
        }
        long searchedFrom = more ? read.get(read.size() - 1).seq() : 0;
        List<Range> kept = new ArrayList<>();
        for (Range range : left) {
            boolean mayFill = range.sinceMs() > nowMs - LONGEST_TRANSACTION.toMillis() && kept.size() < MOST_GAPS;
            if (range.first() <= range.last() && (range.last() < searchedFrom || mayFill)) {
                kept.add(range);
            }
        }
        return new UnreadOrders(kept);
    }
}
