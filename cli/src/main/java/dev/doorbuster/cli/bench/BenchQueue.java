package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.BackOffice;
import dev.doorbuster.cli.rehearsal.crowd.Progress;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A queue for several new products, and the calls to it. Its orders do not expire during the benchmark. */
record BenchQueue(Sales sales, List<BackOffice> products, String id, int units) {
    private static final int ITEMS = 4;
    private static final Duration UNTIL_START = Duration.ofSeconds(3);

    /** It takes tickets at once, and does not start until it is told to. */
    static BenchQueue open(Sales sales, int units, int ordersPerSecond) {
        int each = units / ITEMS;
        List<BackOffice> products =
                Stream.generate(() -> sales.stocked(each)).limit(ITEMS).toList();
        List<Map<String, Object>> items = products.stream()
                .map(product -> Map.<String, Object>of(
                        "sku", product.sku(), "price", product.terms().price(), "quantity", each))
                .toList();
        Instant start = Instant.now().plus(Duration.ofHours(1));
        Map<String, Object> fields = Map.of(
                "items",
                items,
                "mode",
                "QUEUE",
                "ordersPerSecond",
                ordersPerSecond,
                "startsAt",
                start.toString(),
                "endsAt",
                start.plus(Duration.ofHours(1)).toString(),
                "paymentWindowSeconds",
                Duration.ofDays(1).toSeconds());
        JsonNode sale = sales.admin()
                .send(AdminApi.call("POST", "/sales").key(products.get(0).sku()).json(fields));
        return new BenchQueue(sales, products, sale.required("id").asString(), each * ITEMS);
    }

    /** Brings the start forward, and returns it. */
    Instant startSoon() {
        Instant start = Instant.now().plus(UNTIL_START).truncatedTo(ChronoUnit.MILLIS);
        shop().editSale(id, Map.of("startsAt", start.toString()));
        return start;
    }

    BackOffice shop() {
        return products.get(0);
    }

    /** The buyers want the items in turn. */
    Call entry(int buyer) {
        return Call.post(Step.JOIN, path("/entry"))
                .json(Map.of("sku", products.get(buyer % ITEMS).sku()));
    }

    Call standing() {
        return Call.get(Step.PLACE, path("/me"));
    }

    Call document() {
        return Call.get(Step.QUEUE, path("/queue"));
    }

    Progress progress() {
        return Progress.of(sales.admin().traffic().require(document()));
    }

    boolean hasOrder() {
        return !sales.admin()
                .get("/orders?limit=1&saleId=" + id)
                .required("items")
                .isEmpty();
    }

    private String path(String route) {
        return "/api/v1/sales/" + id + route;
    }
}
