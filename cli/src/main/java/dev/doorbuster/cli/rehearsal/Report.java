package dev.doorbuster.cli.rehearsal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.crowd.Waits;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.timeline.Timeline;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that a rehearsal measured and found. It has a {@code drill} and a {@code queue} only if it was one. */
record Report(
        Plan plan,
        String saleId,
        String sku,
        Duration length,
        Rush rush,
        Waits waits,
        Map<Step, Latency> latencies,
        Told told,
        Stored stored,
        List<Finding> findings,
        long entered,
        Timeline timeline,
        @Nullable Recovery drill,
        @Nullable QueueFigures queue) {

    /** From the opening until every buyer had won or lost. Its requests include page polls and early checkouts. */
    record Rush(Duration length, int connections, long requests, Latency timeToAnswer) {

        long buyersPerSecond() {
            return Math.round(timeToAnswer.count() * 1e9 / length.toNanos());
        }

        long requestsPerSecond() {
            return Math.round(requests * 1e9 / length.toNanos());
        }
    }

    boolean passed() {
        return findings.isEmpty() && (drill == null || drill.problems().isEmpty());
    }

    Map<String, Long> answers(Step step) {
        return told.outcomes().getOrDefault(step, Map.of());
    }

    long pagePolls() {
        return sum(answers(Step.PAGE));
    }

    long failedPagePolls() {
        return sum(told.failedPagePolls());
    }

    static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    long rejected() {
        return ordersByStatus().getOrDefault("REJECTED", 0L);
    }

    /** How many buyers got how far. */
    Map<String, Long> funnel() {
        var stages = new LinkedHashMap<String, Long>();
        stages.put("buyers", (long) plan.buyers());
        stages.put("got an entry", entered);
        stages.put(
                "were accepted",
                told.purchases().stream()
                        .filter(purchase -> !purchase.orderId().isEmpty())
                        .map(Told.Purchase::buyerId)
                        .distinct()
                        .count());
        stages.put("got an order", buyersWithOrder(status -> !status.equals("REJECTED")));
        stages.put("paid", buyersWithOrder("PAID"::equals));
        return stages;
    }

    private long buyersWithOrder(Predicate<String> status) {
        return stored.orders().stream()
                .filter(order -> status.test(order.status()))
                .map(Stored.Order::buyerId)
                .distinct()
                .count();
    }

    /** The kinds of finding that this sale can have. */
    List<Kind> kinds() {
        return Stream.of(Kind.values())
                .filter(kind -> kind != Kind.QUEUE || queue != null)
                .toList();
    }

    long count(Kind kind) {
        return findings.stream()
                .filter(finding -> finding.kind() == kind)
                .mapToLong(Finding::count)
                .sum();
    }

    Map<String, Long> ordersByStatus() {
        return stored.orders().stream().collect(groupingBy(Stored.Order::status, TreeMap::new, counting()));
    }

    long refundsDue() {
        var ours = new HashSet<String>();
        stored.orders().forEach(order -> ours.add(order.id()));
        return stored.refunds().stream()
                .filter(refund -> ours.contains(refund.orderId()))
                .count();
    }

    static double seconds(Duration length) {
        return length.toMillis() / 1000.0;
    }
}
