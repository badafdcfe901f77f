package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The sale as its buyers saw it. Every purchase asks for one unit.
 *
 * @param purchases every purchase that was accepted or left in doubt, repeats included
 * @param statuses by order id, each change that its buyer saw, in order
 * @param turnedAway buyers who were still refused when the crowd stopped waiting for returned units
 * @param mishaps how often a buyer could not go on, by cause
 */
public record Told(
        List<Purchase> purchases,
        Map<String, List<String>> statuses,
        List<Payment> payments,
        int turnedAway,
        Map<Step, Map<String, Long>> outcomes,
        Map<String, Long> mishaps) {

    static final Set<String> PAGE_SHOWN = Set.of("200", "304");

    /** By outcome, the tries that did not show a watcher the sale's page. */
    public Map<String, Long> failedPagePolls() {
        var failed = new TreeMap<>(outcomes.getOrDefault(Step.PAGE, Map.of()));
        failed.keySet().removeAll(PAGE_SHOWN);
        return failed;
    }

    /** The order id is empty where the outcome stayed unknown: such a key may or may not have made an order. */
    public record Purchase(String buyerId, String key, String orderId) {}

    /** A success that the payment provider sent. One that was not acknowledged may or may not have arrived. */
    public record Payment(String orderId, String paymentId, long amount, boolean acknowledged) {}
}
