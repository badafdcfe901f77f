package dev.doorbuster.order.order;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.web.Page;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns orders into what the API shows. All orders of one call share their queries. */
@Component
public class OrderViews {
    private static final int LONGEST_TITLE = 255;

    private final ItemNames names;
    private final OrderMoney money;
    private final Rehearsals rehearsals;

    OrderViews(ItemNames names, OrderMoney money, Rehearsals rehearsals) {
        this.names = names;
        this.money = money;
        this.rehearsals = rehearsals;
    }

    /** About how many characters the order adds to an answer, beyond the fields of a fixed size. */
    public static int textLength(Order order) {
        // The titles of an older cart's order are not in its row, so we assume the longest.
        int titles =
                order.fromCart() && order.asBought() == null ? order.lines().size() * LONGEST_TITLE : 0;
        return titles
                + Stream.of(order.cartLines(), order.asBought(), order.shippingAddress(), order.shipment())
                        .mapToInt(json -> Objects.toString(json, "").length())
                        .sum();
    }

    /** A buyer is not told whether the sale is a rehearsal, since that would cost each poll a query. */
    public Outcomes<OrderView> forBuyers(List<Order> orders) {
        return Outcomes.of(views(orders, orderId -> false));
    }

    OrderView forBuyer(Order order) {
        return forBuyers(List.of(order)).only();
    }

    Page<OrderView> forBuyer(Page<Order> page) {
        return new Page<>(forBuyers(page.items()).values(), page.nextCursor());
    }

    public List<OrderView> forAdmin(List<Order> orders) {
        return views(orders, rehearsals.among(orders.stream().map(Order::id).toList()));
    }

    public OrderView forAdmin(Order order) {
        return forAdmin(List.of(order)).get(0);
    }

    public Page<OrderView> forAdmin(Page<Order> page) {
        return new Page<>(forAdmin(page.items()), page.nextCursor());
    }

    /** Only what was bought, by the order's id. It takes each order once. */
    public Map<String, Bought> bought(List<Order> orders) {
        Map<ItemNames.Item, AsBought.Name> known = names.of(orders);
        return orders.stream().collect(Collectors.toMap(Order::id, order -> Bought.of(order, known)));
    }

    private List<OrderView> views(List<Order> orders, Predicate<String> isRehearsal) {
        Map<ItemNames.Item, AsBought.Name> known = names.of(orders);
        Map<String, OrderMoney.Known> moneyById = money.of(orders);
        return orders.stream()
                .map(order -> OrderView.of(
                        order,
                        Bought.of(order, known),
                        moneyById.getOrDefault(order.id(), OrderMoney.Known.NOTHING),
                        isRehearsal.test(order.id())))
                .toList();
    }
}
