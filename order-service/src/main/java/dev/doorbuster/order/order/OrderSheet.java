package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.common.shipping.Address;
import dev.doorbuster.order.export.Cells;
import dev.doorbuster.order.export.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a row for each line. An order's own amounts are only in its first row, so every column can be summed. */
public final class OrderSheet {
    public static final Sheet<OrderView> SHEET = new Sheet<>(
            "orders",
            List.of(
                    "id",
                    "saleId",
                    "buyerId",
                    "status",
                    "reason",
                    "createdAt",
                    "paidAt",
                    "sku",
                    "quantity",
                    "unitPrice",
                    "discount",
                    "lineTotal",
                    "shippingFee",
                    "total",
                    "currency",
                    "name",
                    "phone",
                    "line1",
                    "line2",
                    "city",
                    "region",
                    "postalCode",
                    "country",
                    "rehearsal",
                    "title",
                    "merchantSku",
                    "restocked",
                    "promotions",
                    "codes",
                    "refunded",
                    "carrier",
                    "trackingNumber",
                    "trackingUrl",
                    "shippedAt",
                    "openRefunds",
                    "options"),
            OrderSheet::rows);

    private static final OrderView.Line NO_LINE = new OrderView.Line("", null, null, Map.of(), 0, 0, 0, 0, 0);
    private static final Shipment NO_SHIPMENT = new Shipment("", "", null, null);
    private static final Address NO_ADDRESS = new Address("", null, "", null, "", null, null, "");

    private OrderSheet() {}

    private static List<@Nullable Object[]> rows(OrderView order) {
        Address to = Objects.requireNonNullElse(order.shippingAddress(), NO_ADDRESS);
        Shipment shipment = Objects.requireNonNullElse(order.shipment(), NO_SHIPMENT);
        String promotions = listed(order, AsBought.Promotion::name);
        String codes = listed(order, AsBought.Promotion::code);
        // An order stays PAID while its refund is due or has failed, so the warehouse needs this to hold it back.
        long openRefunds = order.refunds().stream()
                .filter(refund ->
                        refund.reason().equals("REQUESTED") && !refund.status().equals("DONE"))
                .count();
        String currency = order.currency();
        long fees = order.charges().stream().mapToLong(OrderView.Charge::amount).sum();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (OrderView.Line line : order.lines().isEmpty() ? List.of(NO_LINE) : order.lines()) {
            boolean first = rows.isEmpty();
            rows.add(new @Nullable Object[] {
                order.id(),
                order.saleId(),
                order.buyerId(),
                order.status(),
                order.reason(),
                order.createdAt(),
                order.paidAt(),
                line.sku(),
                line.quantity(),
                new Cells.Money(line.unitPrice(), currency),
                new Cells.Money(line.discount(), currency),
                new Cells.Money(line.total(), currency),
                first ? new Cells.Money(fees, currency) : null,
                first ? new Cells.Money(order.total(), currency) : null,
                currency,
                to.name(),
                to.phone(),
                to.line1(),
                to.line2(),
                to.city(),
                to.region(),
                to.postalCode(),
                to.country(),
                order.rehearsal(),
                line.title(),
                line.merchantSku(),
                line.restocked(),
                promotions,
                codes,
                first ? new Cells.Money(order.refunded(), currency) : null,
                shipment.carrier(),
                shipment.trackingNumber(),
                shipment.trackingUrl(),
                shipment.shippedAt(),
                openRefunds,
                optionsOf(line)
            });
        }
        return rows;
    }

    /** For example {@code Size: L, Color: Blue}. */
    private static String optionsOf(OrderView.Line line) {
        return line.options().entrySet().stream()
                .map(option -> option.getKey() + ": " + option.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String listed(OrderView order, Function<AsBought.Promotion, @Nullable String> part) {
        return order.promotions().stream().map(part).filter(Objects::nonNull).collect(Collectors.joining(" | "));
    }
}
