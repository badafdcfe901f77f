package dev.doorbuster.system.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What must hold after anything at all, once the queues are empty. Counts are taken anew from the stored orders. */
final class Books {
    private static final Set<String> HELD = Set.of("PENDING_PAYMENT");
    private static final Set<String> SOLD = Set.of("PAID", "REFUNDED");

    private Books() {}

    static void check(List<Product> products, Collection<Sale> sales) {
        List<JsonNode> orders = new ArrayList<>();
        Map<String, Long> onSale = new HashMap<>();
        for (Sale sale : sales) {
            Answer audit = sale.audit();
            assertThat(audit.number("queued")).as("queued in %s", audit).isZero();
            List<JsonNode> ofSale = sale.orders();
            everyPromiseHasOneOrder(sale, ofSale);
            nobodyIsOverTheLimit(sale, ofSale);
            auditAddsUp(audit, ofSale);
            orders.addAll(ofSale);
            audit.json()
                    .get("items")
                    .forEach(item -> onSale.merge(
                            item.get("sku").asString(), item.get("remaining").longValue(), Long::sum));
        }
        for (Product product : products) {
            Product.Stock stock = product.stock();
            long allocated = onSale.getOrDefault(product.sku(), 0L);
            long held = units(orders, HELD, product.sku()::equals);
            long sold = units(orders, SOLD, product.sku()::equals);
            assertThat(stock)
                    .as(product.sku())
                    .isEqualTo(new Product.Stock(
                            stock.total(), stock.total() - allocated - held - sold, allocated, held, sold));
        }
    }

    private static void everyPromiseHasOneOrder(Sale sale, List<JsonNode> orders) {
        assertThat(orders.size())
                .as("stored orders against 202s")
                .isEqualTo(sale.promised().size());
        assertThat(orders.stream()
                        .collect(Collectors.toMap(
                                order -> order.get("id").asString(),
                                order -> order.get("buyerId").asString())))
                .as("the buyer of each order")
                .isEqualTo(sale.promised());
    }

    private static void nobodyIsOverTheLimit(Sale sale, List<JsonNode> orders) {
        long limit = sale.read().number("perBuyerLimit");
        orders.stream()
                .collect(Collectors.groupingBy(order -> order.get("buyerId").asString()))
                .forEach((buyer, own) -> assertThat(units(own, HELD, sku -> true) + units(own, SOLD, sku -> true))
                        .as("units of %s", buyer)
                        .isLessThanOrEqualTo(limit));
    }

    private static void auditAddsUp(Answer audit, List<JsonNode> orders) {
        assertThat(audit.flag("balanced")).as("%s", audit).isTrue();
        assertThat(audit.number("held")).as("held in %s", audit).isEqualTo(units(orders, HELD, sku -> true));
        assertThat(audit.number("sold")).as("sold in %s", audit).isEqualTo(units(orders, SOLD, sku -> true));
        assertThat(Stream.of("remaining", "held", "sold", "returned")
                        .mapToLong(audit::number)
                        .sum())
                .as("units in %s", audit)
                .isEqualTo(audit.number("quantity"));
    }

    private static long units(List<JsonNode> orders, Set<String> statuses, Predicate<String> skus) {
        return orders.stream()
                .filter(order -> statuses.contains(order.get("status").asString()))
                .flatMap(order -> order.get("lines").valueStream())
                .filter(line -> skus.test(line.get("sku").asString()))
                .mapToLong(line -> line.get("quantity").longValue())
                .sum();
    }
}
