package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order's lines and promotions as they were bought. The API, the exports and the events all show these. */
public record Bought(List<OrderView.Line> lines, List<AsBought.Promotion> promotions) {
    /** An order that does not carry its names finds them in {@code known}. */
    static Bought of(Order order, Map<ItemNames.Item, AsBought.Name> known) {
        AsBought ofCart = order.bought();
        return new Bought(
                order.lines().stream()
                        // An unreadable claim has no line to show.
                        .filter(line -> line.quantity() > 0)
                        .map(line -> named(
                                line,
                                ofCart == null
                                        ? known.get(new ItemNames.Item(order.saleId(), line.sku()))
                                        : ofCart.names().get(line.sku())))
                        .toList(),
                ofCart == null ? List.of() : ofCart.promotions());
    }

    private static OrderView.Line named(OrderLine line, AsBought.@Nullable Name name) {
        return new OrderView.Line(
                line.sku(),
                name == null ? null : name.title(),
                name == null ? null : name.merchantSku(),
                name == null ? Map.of() : name.options(),
                line.quantity(),
                line.unitPrice(),
                line.discount(),
                line.total(),
                0);
    }
}
