package dev.doorbuster.seckill.metrics;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.seckill.claim.GateState;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Reports units by sale and state, for up to 20 sales: the latest running ones, then those that have just ended. */
@Component
class SaleUnits {
    private static final int MOST_SALES = 20;
    /** A sale that has ended is reported this much longer, so that Prometheus scrapes its last figures. */
    private static final long LINGER_MS = 60_000;

    private static final Map<String, ToLongFunction<Sample>> STATES = Map.of(
            "left", sample -> Math.max(0, sample.units().allocated() - sample.queued()),
            "queued", Sample::queued,
            "held", sample -> sample.units().held(),
            "sold", sample -> sample.units().sold());

    private record Running(Sale sale, long seenMs) {}

    private record Sample(Running last, JournalSums.Units units, long queued) {}

    private final Map<String, Sample> samples = new ConcurrentHashMap<>();
    private final JournalSums journal;
    private final MultiGauge gauges;

    SaleUnits(JournalSums journal, MeterRegistry metrics) {
        this.journal = journal;
        this.gauges = MultiGauge.builder("doorbuster.sale.units").register(metrics);
    }

    void update(List<Sale> running, Map<String, GateState> gates, long nowMs) {
        Map<String, Sample> next = new HashMap<>();
        for (Running shown : choose(running, nowMs)) {
            GateState gate = gates.get(shown.sale().id());
            long queued = gate == null
                    ? 0
                    : gate.queued().values().stream().mapToLong(Long::longValue).sum();
            next.put(shown.sale().id(), new Sample(shown, units(shown.sale()), queued));
        }
        samples.putAll(next);
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        next.forEach((saleId, first) -> STATES.forEach((state, units) -> rows.add(MultiGauge.Row.of(
                Tags.of("sale", saleId, "state", state),
                () -> units.applyAsLong(samples.getOrDefault(saleId, first))))));
        gauges.register(rows);
        samples.keySet().retainAll(next.keySet());
    }

    private List<Running> choose(List<Sale> running, long nowMs) {
        Map<String, Running> candidates = new HashMap<>();
        samples.forEach((saleId, sample) -> candidates.put(saleId, sample.last()));
        running.forEach(sale -> candidates.put(sale.id(), new Running(sale, nowMs)));
        return candidates.values().stream()
                .filter(each -> nowMs - each.seenMs() < LINGER_MS)
                .sorted(Comparator.comparingLong(Running::seenMs)
                        .thenComparingLong(each -> each.sale().startsMs())
                        .thenComparingLong(each -> each.sale().seq())
                        .reversed())
                .limit(MOST_SALES)
                .toList();
    }

    private JournalSums.Units units(Sale sale) {
        Sample before = samples.get(sale.id());
        if (before != null && sale.version() == before.last().sale().version()) {
            return before.units();
        }
        // A version goes back only with MySQL, as after a restore.
        JournalSums.Units known =
                before == null || sale.version() < before.last().sale().version()
                        ? JournalSums.Units.NONE
                        : before.units();
        return journal.update(sale.id(), known.seq(), known.allocated(), known.held(), known.sold());
    }
}
