package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OrderRecordTest extends ShopTest {
    private final Events events = new Events();

    @Test
    void aSalesOrderKeepsItsTitleFromTheMomentItIsQueued() {
        Product product = shop.product(1);
        product.change("merchantSku", "ART-1");
        Sale sale = shop.saleOf(1, List.of(product)).create();
        product.saving("Renamed").with("active", "false").send().is(200);
        shop.pauseWriter();
        Order order = ann.buys(sale);
        eventually(() -> order.read().has("status", "QUEUED").has("lines/0/title", "Sneaker"));
        shop.resumeWriter();

        order.stored().addressing().send().is(200).has("lines/0/title", "Sneaker");
        Answer cancelled =
                order.cancel().is(200).has("lines/0/title", "Sneaker").has("lines/0/merchantSku", "ART-1");

        assertThat(cancelled.json().get("promotions")).isEmpty();
        isTheSameEverywhere(order);
    }

    @Test
    void aCartsOrderOutlivesItsProductAndItsCoupon() throws IOException {
        Product product = shop.product(2, 1000);
        product.saving("=Mug")
                .with("price", "1000")
                .with("merchantSku", "\"007\"")
                .send()
                .is(200);
        Promotion coupon = shop.amountOff(300, product).coupon().create();
        Order order = shop.cartOf(ann)
                .add(2, product)
                .enter(coupon)
                .soonShows("total", 1700)
                .checkout(1700)
                .succeeds()
                .pay();
        product.saving("Renamed").with("active", "false").send().is(200);
        coupon.delete();

        order.read()
                .has("lines/0/title", "=Mug")
                .has("lines/0/merchantSku", "007")
                .has("promotions/0/name", "Offer")
                .has("promotions/0/code", coupon.code())
                .has("promotions/0/amount", 300);
        isTheSameEverywhere(order);
        Refund.of(order.refunding(true).with("amount", "250")).succeeds();
        order.read().has("lines/0/restocked", 2);
        assertThat(exportedRow())
                .containsEntry("title", "'=Mug")
                .containsEntry("merchantSku", "'007")
                .containsEntry("promotions", "Offer")
                .containsEntry("codes", coupon.code())
                .containsEntry("restocked", "2")
                .containsEntry("refunded", "2.50");
    }

    @Test
    void anOrderOfWhichNoTitleIsKnownGoesByItsSku() {
        Product product = shop.product(1);
        Order order =
                shop.cartOf(ann).add(1, product).checkout(Product.LIST_PRICE).succeeds();
        Mysql.jdbc().update("UPDATE orders SET as_bought = NULL WHERE id = ?", order.id());

        order.read().has("lines/0/title", product.sku());
        isTheSameEverywhere(order);
    }

    @Test
    void theBuyerSeesEachPaymentAttemptAndRefund() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        assertThat(order.read().has("refunded", 0).json().propertyNames()).doesNotContain("lastPayment", "refunds");
        order.startPayment().fails();
        order.read().has("lastPayment/status", "FAILED");
        Payment paying = order.startPayment();
        Payment second = order.startPayment();
        order.startPayment();
        order.read().has("lastPayment/status", "STARTED");
        paying.succeeds();
        second.succeeds();
        new Refund(order.read().has("lastPayment/status", "SUCCEEDED").text("refunds/0/id")).succeeds();
        Refund.of(order.refunding(false).with("amount", "100")).succeeds();
        Refund.of(order.refunding(false).with("amount", "20")).fails();
        Refund.of(order.refunding(false).with("amount", "3"));

        assertThat(order.read().has("refunded", 100).json().get("refunds"))
                .map(refund -> refund.get("reason").asString() + " "
                        + refund.get("status").asString() + " " + refund.get("amount"))
                .containsExactly(
                        "SECOND_PAYMENT DONE 1999", "REQUESTED DONE 100", "REQUESTED FAILED 20", "REQUESTED DUE 3");
        isTheSameEverywhere(order);
    }

    @Test
    void theFeedEndsAPageOfLargeOrdersEarlyAndSkipsNoEvent() {
        List<String> ids =
                IntStream.range(0, 50).mapToObj(i -> Caller.unique("cart")).toList();
        String start = events.cursor();
        try {
            ids.forEach(this::plantLargeOrderWithEvent);

            Answer page =
                    admin.get("/admin/events?limit=1000&cursor=" + start).send().is(200);

            assertThat(page.body().length()).isBetween(PageQuery.MAX_BYTES / 2, PageQuery.MAX_BYTES * 11 / 10);
            assertThat(events.all(1000))
                    .filteredOn(event -> event.at("/data/lines").size() == 200)
                    .map(event -> event.at("/data/orderId").asString())
                    .isEqualTo(ids);
        } finally {
            Mysql.jdbc().update("DELETE FROM orders WHERE buyer_id = ?", ann.name());
        }
    }

    /** Compares the batched poll with the ordinary one, the lists, the admin's view and the events. */
    @Test
    void aDamagedOrderDoesNotStopTheFeed() {
        String id = Caller.unique("cart-damaged");
        plantLargeOrderWithEvent(id);
        Mysql.jdbc().update("UPDATE orders SET as_bought = '{' WHERE id = ?", id);
        try {
            eventually(() -> assertThat(events.of(id))
                    .singleElement()
                    .matches(event -> !event.get("data").has("lines")));
        } finally {
            Mysql.jdbc().update("DELETE FROM orders WHERE id = ?", id);
        }
    }

    private void isTheSameEverywhere(Order order) {
        JsonNode polled = order.read().json();
        assertThat(List.of(
                        ann.at(TestStack.instance("order", 0))
                                .get("/orders/" + order.id())
                                .send()
                                .json(),
                        ann.get("/orders").items().get(0),
                        admin.get("/admin/orders/" + order.id()).send().json(),
                        admin.get("/admin/orders?buyerId=" + ann.name()).items().get(0)))
                .containsOnly(polled);
        assertThat(events.of(order.id()))
                .filteredOn(event -> event.get("type").asString().startsWith("order."))
                .isNotEmpty()
                .allSatisfy(event -> {
                    assertThat(event.at("/data/lines")).isEqualTo(polled.get("lines"));
                    assertThat(event.at("/data/promotions")).isEqualTo(polled.get("promotions"));
                    assertThat(event.toString()).doesNotContain(Order.ADDRESS.get("name"));
                });
    }

    private Map<String, String> exportedRow() throws IOException {
        String file = admin.get("/admin/orders?buyerId=" + ann.name())
                .header("Accept", "text/csv")
                .send()
                .body();
        try (CSVParser rows =
                CSVParser.parse(file, CSVFormat.EXCEL.builder().setHeader().get())) {
            return rows.getRecords().get(0).toMap();
        }
    }

    private void plantLargeOrderWithEvent(String id) {
        List<OrderLine> lines = IntStream.range(0, 200)
                .mapToObj(i -> new OrderLine("sku-" + i, 1, 1, 0))
                .toList();
        AsBought bought = new AsBought(
                lines.stream()
                        .collect(Collectors.toMap(OrderLine::sku, line -> new AsBought.Name("x".repeat(255), null))),
                List.of(),
                List.of());
        Mysql.jdbc()
                .update(
                        """
                INSERT INTO orders (id, sale_id, sale_version, buyer_id, status, sku, quantity, unit_price, shipping_fee,
                                    currency, created_ms, updated_ms, cart_lines, as_bought)
                VALUES (?, 'cart', 0, ?, 'CANCELLED', '', 0, 0, 0, 'USD', 1, 1, ?, ?)""",
                        id,
                        ann.name(),
                        JsonMapper.shared().writeValueAsString(lines),
                        JsonMapper.shared().writeValueAsString(bought));
        Mysql.jdbc().update("INSERT INTO event_batches (size, at_ms, events) VALUES (1, 1, ?)", """
                [{"type": "order.cancelled", "data": {"orderId": "%s", "currency": "USD", "rehearsal": true}}]""".formatted(id));
    }
}
