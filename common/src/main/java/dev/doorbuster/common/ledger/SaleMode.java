package dev.doorbuster.common.ledger;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** How a sale chooses its buyers. A sale with a waiting list is {@link #FIRST_COME}. */
public enum SaleMode {
    FIRST_COME,
    DRAW,
    QUEUE;

    public static SaleMode of(Sale sale) {
        if (sale.rules() == null) {
            return FIRST_COME;
        }
        JsonNode rules = JsonMapper.shared().readTree(sale.rules());
        // A queue has a draw too, at its start. Its pace tells it apart.
        if (rules.hasNonNull("ordersPerSecond")) {
            return QUEUE;
        }
        return rules.hasNonNull("drawAt") ? DRAW : FIRST_COME;
    }
}
