package dev.doorbuster.cart.broker;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;

/** Counts batches by the way they went. */
record Batches(Counter published, Counter refused, Counter requeued, Counter deadLettered) {

    static Batches in(MeterRegistry meters) {
        return new Batches(
                way("published", meters),
                way("refused", meters),
                way("requeued", meters),
                way("dead-lettered", meters));
    }

    private static Counter way(String way, MeterRegistry meters) {
        return meters.counter("doorbuster.cart.batches", "way", way);
    }
}
