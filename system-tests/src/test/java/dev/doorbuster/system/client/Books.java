package dev.doorbuster.system.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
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

    static void check(List<Product> products, Collection<Sale> sales, List<JsonNode> cartOrders) {
        List<JsonNode> orders = new ArrayList<>(cartOrders);
        cartOrders.forEach(Books::linesAddUp);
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

    /** The stored orders that came from these buyers' carts, which must be those that they were promised. */
    static List<JsonNode> cartOrders(Caller admin, Map<String, Set<String>> promisedByBuyer) {
        List<JsonNode> orders = new ArrayList<>();
        promisedByBuyer.forEach((buyer, promised) -> {
            List<JsonNode> own = admin.get("/admin/orders?buyerId=" + URLEncoder.encode(buyer, UTF_8)).items().stream()
                    .filter(order -> !order.has("saleId"))
                    .toList();
            assertThat(own)
                    .map(order -> order.get("id").asString())
                    .as("stored orders of %s against 201s", buyer)
                    .containsExactlyInAnyOrderElementsOf(promised);
            orders.addAll(own);
        });
        return orders;
    }

    private static void linesAddUp(JsonNode order) {
        long sum = 0;
        for (JsonNode line : order.get("lines")) {
            long total =
                    line.get("unitPrice").longValue() * line.get("quantity").longValue()
                            - line.get("discount").longValue();
            assertThat(line.get("total").longValue()).as("a line of %s", order).isEqualTo(total);
            sum += total;
        }
        for (JsonNode charge : order.path("charges")) {
            sum += charge.get("amount").longValue();
        }
        assertThat(order.get("total").longValue()).as("the total of %s", order).isEqualTo(sum);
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
                .filter(order -> !order.path("reason").asString("").equals("RESTOCKED"))
                .flatMap(order -> order.get("lines").valueStream())
                .filter(line -> skus.test(line.get("sku").asString()))
                .mapToLong(line -> line.get("quantity").longValue()
                        - line.path("restocked").asLong(0))
                .sum();
    }
}
