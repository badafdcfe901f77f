package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ShipmentTest extends ShopTest {
    private final Events events = new Events();

    @Test
    void aRepeatGivesNoEventAndACorrectionGivesOneAndKeepsTheTime() {
        Order order = ann.buys(shop.saleOf(1).create()).pay();

        Answer first = shipping(order.id(), " 001\u00e9 ").send().is(200).has("status", "PAID");
        shipping(order.id(), "001e\u0301").send().is(200).has("updatedAt", first.text("updatedAt"));
        admin.put("/admin/orders/" + order.id() + "/shipment")
                .json(first.json().get("shipment"))
                .with("trackingNumber", "\"002\"")
                .with("trackingUrl", "\"https://track.example/?n=002\"")
                .send()
                .is(200);

        assertThat(each(
                        "id",
                        admin.get("/admin/orders?shipped=true&buyerId=" + ann.name())
                                .items()))
                .containsExactly(order.id());
        order.read()
                .has("shipment/carrier", "DHL")
                .has("shipment/trackingNumber", "002")
                .has("shipment/trackingUrl", "https://track.example/?n=002")
                .has("shipment/shippedAt", first.text("shipment/shippedAt"));
        assertThat(events.typesOf(order))
                .containsExactly("order.created", "order.paid", "order.shipped", "order.shipped");
        assertThat(events.of(order.id()))
                .map(event -> event.at("/data/shipment/trackingNumber").asString(""))
                .containsExactly("", "", "001\u00e9", "002");
    }

    @Test
    void onlyAPaidOrderWithUnitsLeftCanBeShipped() {
        Sale sale = shop.saleOf(4).limit(4).create();
        Order unpaid = ann.buys(sale).stored();
        Order refunded = ann.buys(sale).pay();
        Refund.of(refunded.refunding(false)).succeeds();
        Order restocked = ann.buys(sale).pay();
        Refund.of(restocked.refunding(true).with("amount", "1")).succeeds();
        shop.pauseWriter();
        Order queued = bob.buys(sale);

        for (Order order : List.of(unpaid, refunded, restocked.is("PAID"), queued.is("QUEUED"))) {
            shipping(order.id(), "1").send().isRefused("NOT_SHIPPABLE");
            assertThat(order.read().json().has("shipment")).isFalse();
        }
        shipping("no-such-order", "1").send().isNotFound();
    }

    @Test
    void badTextIsRefusedByItsField() {
        Order order = ann.buys(shop.saleOf(1).price(0).create()).becomes("PAID");
        Request good = shipping(order.id(), "1");

        for (String field : List.of("carrier", "trackingNumber")) {
            good.withoutField(field).send().isInvalid(field);
            for (String text : List.of("", "\\u00a0\\u200b", "a\\nb", "x".repeat(101))) {
                good.with(field, "\"" + text + "\"").send().isInvalid(field);
            }
        }
        for (String url : List.of("javascript:alert(1)", "//track.example", "https://", "https://a b", "")) {
            good.with("trackingUrl", "\"" + url + "\"").send().isInvalid("trackingUrl");
        }
        assertThat(events.typesOf(order)).doesNotContain("order.shipped");
    }

    @Test
    void aShipmentWaitsForARefundThatIsCommittingAndIsThenRefused() throws SQLException {
        Order order = ann.buys(shop.saleOf(1).create()).pay();
        try (Connection refund = Mysql.dataSource(Mysql.URL).getConnection();
                PreparedStatement status = refund.prepareStatement("UPDATE orders SET status = ? WHERE id = ?")) {
            refund.setAutoCommit(false);
            status.setString(1, "REFUNDED");
            status.setString(2, order.id());
            status.executeUpdate();

            CompletableFuture<Answer> shipment = CompletableFuture.supplyAsync(shipping(order.id(), "1")::sendOnce);
            eventually(() -> assertThat(
                            Mysql.jdbc()
                                    .queryForList(
                                            "SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT * FROM orders%FOR UPDATE'"))
                    .isNotEmpty());
            refund.commit();

            shipment.join().isRefused("NOT_SHIPPABLE");
        } finally {
            Mysql.jdbc().update("UPDATE orders SET status = 'PAID' WHERE id = ?", order.id());
        }
        assertThat(events.typesOf(order)).doesNotContain("order.shipped");
    }

    private Request shipping(String orderId, String trackingNumber) {
        return admin.put("/admin/orders/" + orderId + "/shipment")
                .json(Map.of("carrier", "DHL", "trackingNumber", trackingNumber));
    }
}
