package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Batch;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Variants share a title, so their options must reach every place that shows what is sold or was bought. */
class VariantsBoughtTest extends ShopTest {
    /** The names are not in alphabetical order, which shows that they keep the merchant's. */
    private static final String LARGE = "{\"Size\":\"L\",\"Color\":\"蓝\"}";

    private static final String SMALL = "{\"Size\":\"S\"}";

    private final Events events = new Events();

    @Test
    void aSaleAndItsOrdersKeepTheOptionsThatTheProductHad() throws IOException {
        Product large = variant(LARGE);
        Product plain = shop.product(1);
        Sale sale = shop.saleOf(1, List.of(large, plain)).create();
        describe(large, SMALL, List.of());

        JsonNode items = ann.get("/sales/" + sale.id()).send().is(200).json().get("items");
        assertThat(items.at("/0/group").asString()).isEqualTo("shirt-" + large.sku());
        assertThat(items.at("/0/options")).hasToString(LARGE);
        assertThat(items.get(1).propertyNames()).doesNotContain("group", "options");

        shop.pauseWriter();
        Order order = ann.prepares(sale).of(large).wins();
        eventually(() -> order.read().has("status", "QUEUED").has("lines/0/options/Size", "L"));
        shop.resumeWriter();
        isLargeEverywhere(order.pay(), large);
    }

    @Test
    void anEditOfTheItemsCopiesTheOptionsAgain() {
        Product shirt = variant(LARGE);
        Sale sale = shop.saleOf(1, List.of(shirt))
                .with("startsAt", Instant.now().plusSeconds(300).toString())
                .create();
        describe(shirt, SMALL, List.of());

        Answer edited = sale.editing(Map.of("items", List.of(Map.of("sku", shirt.sku(), "price", 1, "quantity", 1))))
                .send()
                .is(200);
        assertThat(edited.json().at("/items/0/options")).hasToString(SMALL);
    }

    @Test
    void aTicketShowsTheOptionsOfItsItem() {
        Sale draw = shop.saleOf(1, List.of(variant(LARGE)))
                .with("mode", "DRAW")
                .with("drawAt", Instant.now().plusSeconds(300).toString())
                .create();
        ann.enters(draw).is(202);

        admin.get("/admin/buyers/" + ann.name()).send().is(200).has("tickets/0/options/Size", "L");
    }

    @Test
    void aCartShowsTheOptionsAndItsOrderKeepsThem() throws IOException {
        Product large = variant(LARGE);
        Product plain = shop.product(1);
        Cart cart = shop.cartOf(ann).add(1, large);
        assertThat(cart.read().json().at("/lines/0/options")).hasToString(LARGE);

        Order order = cart.add(1, plain).checkout(2L * Product.LIST_PRICE).succeeds();
        describe(large, SMALL, List.of());
        order.addressing().send().is(200);
        order.pay();
        isLargeEverywhere(order, large);
        assertThat(lineOf(plain, order.read().json()).propertyNames()).doesNotContain("options");

        Refund.of(Refund.ofUnits(1, large, order, true)).succeeds();
        Refund.of(Refund.ofUnits(1, plain, order, true)).succeeds();
        assertThat(exported("/admin/refunds?orderId=" + order.id()))
                .map(row -> row.get("merchantLines"))
                .containsExactly("1 x " + plain.sku(), "1 x 衬衫/L");
    }

    @Test
    void aBatchHandsBackAnOrderWithVeryLongOptions() {
        String longest = JsonMapper.shared()
                .writeValueAsString(IntStream.range(0, 6)
                        .boxed()
                        .collect(Collectors.toMap(number -> number + "汉".repeat(63), number -> "汉".repeat(128))));
        Cart cart = shop.cartOf(ann);
        IntStream.range(0, 5).forEach(i -> cart.add(1, variant(longest)));
        Order longOrder = cart.checkout(5L * Product.LIST_PRICE).succeeds();
        Order shortOrder =
                cart.add(1, variant(SMALL)).checkout(Product.LIST_PRICE).succeeds();

        assertThat(Batch.send(
                        "order",
                        Kind.ORDER_READS,
                        ann.get("/orders/" + longOrder.id()),
                        ann.get("/orders/" + shortOrder.id())))
                .map(Answer::status)
                .containsExactly(RequestBatch.SEND_ALONE.status(), 200);
        assertThat(Batch.send("order", Kind.ADDRESSES, longOrder.addressing(), shortOrder.addressing()))
                .map(Answer::status)
                .containsExactly(RequestBatch.SEND_ALONE.status(), 200);
        longOrder.addressing().send().is(200);
        assertThat(longOrder.pay().read().json().get("lines")).hasSize(5);
    }

    @Test
    void aPromotionCoversAProductThroughAnyOfItsCategories() {
        Product shirt = shop.product(1);
        String summer = Caller.unique("summer");
        String linen = Caller.unique("linen");
        describe(shirt, LARGE, List.of(summer, linen));
        shop.amountOff(100, shop.product(0))
                .with("categories", List.of(summer, linen))
                .create();
        Promotion coupon = shop.amountOff(20, shop.product(0))
                .with("categories", List.of(linen))
                .coupon()
                .create();
        Cart cart = shop.cartOf(ann).add(1, shirt).enter(coupon).soonShows("discount", 120);

        describe(shirt, LARGE, List.of(summer));
        cart.soonShows("discount", 100).checkout(Product.LIST_PRICE - 100).succeeds();
    }

    private void isLargeEverywhere(Order order, Product large) throws IOException {
        assertThat(List.of(
                        order.read().json(),
                        ann.get("/orders").items().get(0),
                        admin.get("/admin/orders/" + order.id()).send().json()))
                .allSatisfy(
                        shown -> assertThat(lineOf(large, shown).get("options")).hasToString(LARGE));
        eventually(() -> assertThat(events.of(order.id()))
                .filteredOn(event -> event.get("type").asString().equals("order.paid"))
                .singleElement()
                .satisfies(event -> assertThat(lineOf(large, event.get("data")).get("options"))
                        .hasToString(LARGE)));
        assertThat(exported("/admin/orders?status=PAID&shipped=false&buyerId=" + ann.name()))
                .filteredOn(row -> row.get("sku").equals(large.sku()))
                .map(row -> row.get("merchantSku") + " | " + row.get("options"))
                .containsExactly("衬衫/L | Size: L, Color: 蓝");
    }

    private static JsonNode lineOf(Product product, JsonNode order) {
        return order.get("lines")
                .valueStream()
                .filter(line -> line.get("sku").asString().equals(product.sku()))
                .findAny()
                .orElseThrow();
    }

    private List<CSVRecord> exported(String path) throws IOException {
        String file = admin.get(path).header("Accept", "text/csv").send().body();
        try (CSVParser rows =
                CSVParser.parse(file, CSVFormat.EXCEL.builder().setHeader().get())) {
            return rows.getRecords();
        }
    }

    private Product variant(String options) {
        Product product = shop.product(1);
        describe(product, options, List.of());
        return product;
    }

    private static void describe(Product product, String options, List<String> moreCategories) {
        product.saving("Shirt")
                .with("merchantSku", "\"衬衫/L\"")
                .with("group", "\"shirt-" + product.sku() + "\"")
                .with("options", options)
                .with("category", "\"shirts\"")
                .with("categories", JsonMapper.shared().writeValueAsString(moreCategories))
                .send()
                .is(200);
    }
}
