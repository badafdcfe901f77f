package dev.doorbuster.common.ledger;

import dev.doorbuster.common.request.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The units that the households of one batch have in a sale. An order's id names its household; see {@link Ids#household}. */
public final class Households {
    private final int limit;
    private final Map<String, Long> units = new HashMap<>();

    Households(int limit, List<EarlierOrder> earlier) {
        this.limit = limit;
        earlier.forEach(order -> count(order.id(), order.liveUnits()));
    }

    /** The part of an order's id that a retry repeats, even if the buyer's household has changed meanwhile. */
    public static String requestOf(String orderId) {
        return orderId.substring(Ids.household(orderId).length());
    }

    public boolean allow(String orderId, int quantity) {
        String household = Ids.household(orderId);
        return household.isEmpty() || units.getOrDefault(household, 0L) + quantity <= limit;
    }

    public void count(String orderId, int quantity) {
        String household = Ids.household(orderId);
        if (!household.isEmpty()) {
            units.merge(household, (long) quantity, Long::sum);
        }
    }
}
