package dev.doorbuster.cli.rehearsal.drill;

import dev.doorbuster.cli.rehearsal.crowd.Progress;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Exchange;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Follows the accepted purchases, or the turns of a queue, until the stock has run out for the first time. Times are
 * {@code nanoTime}s.
 */
final class AcceptedPurchases {

    /** A queue's document is up to a second old, so for this long its new turns may be from before the fault. */
    private static final long DOCUMENT_AGE_NANOS = Duration.ofMillis(1500).toNanos();

    private final int units;
    private final Set<String> orderIds = new HashSet<>();
    /** These were sent before the fault and got no clear answer. A later 202 may only repeat what happened then. */
    private final Set<Call> interrupted = new HashSet<>();

    private final List<Long> sinceFault = new ArrayList<>();
    private OptionalLong fault = OptionalLong.empty();
    private int accepted;
    private int beforeFault;
    private long lastAccepted;

    AcceptedPurchases(int units) {
        this.units = units;
    }

    synchronized void faultLanded(long nanos) {
        fault = OptionalLong.of(nanos);
    }

    /** Returns how many purchases have been accepted. */
    synchronized int see(Exchange exchange) {
        if (!soldOut() && exchange.call().step() == Step.PURCHASE) {
            seePurchase(exchange);
        } else if (!soldOut()
                && exchange.call().step() == Step.QUEUE
                && exchange.reply().ok()) {
            seeTurns(Progress.of(exchange.reply().body()).served(), exchange);
        }
        return accepted;
    }

    private void seeTurns(int served, Exchange read) {
        if (served <= accepted) {
            return;
        }
        if (beganBeforeFault(read, 0)) {
            beforeFault = served;
        } else if (!beganBeforeFault(read, DOCUMENT_AGE_NANOS)) {
            sinceFault.addAll(Collections.nCopies(served - accepted, read.endNanos()));
        }
        accepted = served;
        lastAccepted = read.endNanos();
    }

    private boolean beganBeforeFault(Exchange exchange, long marginNanos) {
        return fault.isEmpty() || exchange.startNanos() - fault.getAsLong() < marginNanos;
    }

    private void seePurchase(Exchange exchange) {
        boolean early = beganBeforeFault(exchange, 0);
        if (early && exchange.reply().inDoubt()) {
            interrupted.add(exchange.call());
        }
        if (exchange.reply().ok() && orderIds.add(exchange.reply().text("orderId"))) {
            accepted++;
            lastAccepted = exchange.endNanos();
            if (early) {
                beforeFault++;
            } else if (!interrupted.contains(exchange.call())) {
                sinceFault.add(exchange.endNanos());
            }
        }
    }

    synchronized boolean soldOut() {
        return accepted >= units;
    }

    synchronized int acceptedBeforeFault() {
        return beforeFault;
    }

    /** No more claims than these can have been made before the fault. */
    synchronized int sentBeforeFault() {
        return beforeFault + interrupted.size();
    }

    synchronized long acceptedSinceFault(long until) {
        return sinceFault.stream().filter(at -> at - until < 0).count();
    }

    synchronized long lastAccepted() {
        return lastAccepted;
    }

    /** The longest time with no purchase accepted, from the fault on. Empty if there was none at all. */
    synchronized OptionalLong longestGapNanos() {
        long[] since = sinceFault.stream()
                .mapToLong(at -> at - fault.orElseThrow())
                .sorted()
                .toArray();
        long longest = 0;
        for (int i = 0; i < since.length; i++) {
            longest = Math.max(longest, since[i] - (i == 0 ? 0 : since[i - 1]));
        }
        return since.length == 0 ? OptionalLong.empty() : OptionalLong.of(longest);
    }
}
