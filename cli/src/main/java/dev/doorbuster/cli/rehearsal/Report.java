package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Everything that a rehearsal measured and found. */
record Report(
        Plan plan,
        String saleId,
        String sku,
        Duration length,
        Rush rush,
        Map<Step, Latency> latencies,
        Told told,
        Stored stored,
        List<Finding> findings) {

    /** From the release until every buyer had won or lost. Its requests include the early winners' checkouts. */
    record Rush(Duration length, long requests, Latency timeToAnswer) {

        long buyersPerSecond() {
            return Math.round(timeToAnswer.count() * 1e9 / length.toNanos());
        }

        long requestsPerSecond() {
            return Math.round(requests * 1e9 / length.toNanos());
        }
    }

    boolean passed() {
        return findings.isEmpty();
    }

    long count(Kind kind) {
        return findings.stream()
                .filter(finding -> finding.kind() == kind)
                .mapToLong(Finding::count)
                .sum();
    }

    Map<String, Long> ordersByStatus() {
        var counts = new TreeMap<String, Long>();
        stored.orders().forEach(order -> counts.merge(order.status(), 1L, Long::sum));
        return counts;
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
