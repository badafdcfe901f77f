package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WarehouseTest extends ShopTest {
    private final Events events = new Events();

    @Test
    void theExportIsFilledInAndComesBack() {
        Order twoLines = shop.cartOf(ann)
                .add(1, shop.product(1, 100))
                .add(1, shop.product(1, 200))
                .checkout(300)
                .succeeds()
                .pay();
        Order notYet = freeOrder();
        // The four columns before openRefunds are the shipment's. The warehouse fills in the second row of the cart's
        // order.
        String filledIn = export().replaceFirst(
                        "(?m)^(" + twoLines.id() + ".*\r\n" + twoLines.id() + ".*);;;;0;$",
                        "$1顺丰;'0012;https://t.example/a;;0;");

        counts(importing(filledIn).query("dryRun=true").send(), 1, 0, 0, 1).has("dryRun", true);
        assertThat(twoLines.read().json().has("shipment")).isFalse();
        counts(importing(filledIn).send(), 1, 0, 0, 1);
        counts(importing(filledIn).send(), 0, 0, 1, 1);
        counts(importing(export()).send(), 0, 0, 1, 1);
        counts(
                importing("id,tracking\n" + twoLines.id() + ",0012")
                        .query("carrier=%E9%A1%BA%E4%B8%B0")
                        .send(),
                0,
                0,
                1,
                0);

        twoLines.read()
                .has("shipment/carrier", "顺丰")
                .has("shipment/trackingNumber", "0012")
                .has("shipment/trackingUrl", "https://t.example/a");
        assertThat(events.typesOf(twoLines)).containsOnlyOnce("order.shipped");
        assertThat(events.typesOf(notYet)).doesNotContain("order.shipped");
        counts(importing(export().replace(";'0012;", ";'0013;")).send(), 0, 1, 0, 1);
        twoLines.read().has("shipment/trackingNumber", "0013");
    }

    @Test
    void oneErrorStopsTheFileUnlessErrorsAreSkipped() {
        Order good = freeOrder();
        Order rounded = freeOrder();
        Order twice = freeOrder();
        Order withoutCarrier = freeOrder();
        Order unpaid = bob.buys(shop.saleOf(1).create()).stored();
        Request file = importing("""
                Order number,Courier,Tracking No.
                #%s,UPS,1Z999
                %s,DHL,1.23457E+21
                %s,DHL,A1
                %3$s,DHL,A2
                %s,,B1
                %s,DHL,C1
                unknown,DHL,D1
                Total: 7,,
                """.formatted(
                good.id().toUpperCase(Locale.ROOT), rounded.id(), twice.id(), withoutCarrier.id(), unpaid.id()));

        Answer refused = file.send().isInvalid("line 3").has("errorCount", 5);
        assertThat(refused.json().get("errors").findValuesAsString("line")).containsExactly("3", "5", "6", "7", "8");
        assertThat(refused.text("errors/3/message")).contains("PENDING_PAYMENT");
        assertThat(good.read().json().has("shipment")).isFalse();
        file.query("dryrun=true").send().isInvalid("dryrun");

        Answer skipped = counts(file.query("skipErrors=true").send(), 1, 0, 0, 0);
        assertThat(skipped.json().get("errors")).isEqualTo(refused.json().get("errors"));
        good.read().has("shipment/trackingNumber", "1Z999");
        assertThat(List.of(rounded, twice, withoutCarrier, unpaid))
                .noneMatch(order -> order.read().json().has("shipment"));
    }

    @Test
    void aFileCanBeSentAgainAfterARefund() {
        Order order = ann.buys(shop.saleOf(1).create()).pay();
        Request file = importing("订单号,快递公司,快递单号\n" + order.id() + ",SF,SF123");
        counts(file.send(), 1, 0, 0, 0);
        Refund.of(order.refunding(true)).succeeds();

        counts(file.send(), 0, 0, 1, 0);
    }

    @Test
    void aFileLargerThanOtherBodiesIsRecordedInSeveralBatches() {
        Sale sale = shop.saleOf(110).price(0).with("rehearsal", true).create();
        List<Order> orders = Crowd.atOnce(110, i -> Caller.buyer().buys(sale));
        sale.soonCounts("queued", 0);
        String note = "x".repeat(Bounds.BODY_BYTES / 100);
        Request file = importing(orders.stream()
                .map(order -> "%s,DHL,N%1$s,%s".formatted(order.id(), note))
                .collect(Collectors.joining("\n", "order,carrier,tracking,note\n", "")));

        counts(file.sendChunked(), 110, 0, 0, 0);

        assertThat(sale.orders())
                .hasSize(110)
                .allMatch(order -> order.at("/shipment/trackingNumber")
                        .asString()
                        .equals("N" + order.get("id").asString()));
        assertThat(events.all(1000))
                .filteredOn(event -> event.get("type").asString().equals("order.shipped")
                        && event.at("/data/saleId").asString("").equals(sale.id()))
                .hasSize(110)
                .allMatch(event -> event.at("/data/rehearsal").booleanValue());
    }

    private Order freeOrder() {
        return ann.buys(shop.saleOf(1).price(0).create()).becomes("PAID");
    }

    private String export() {
        return admin.get("/admin/orders?status=PAID&separator=semicolon&buyerId=" + ann.name())
                .header("Accept", "text/csv")
                .send()
                .is(200)
                .body();
    }

    private Request importing(String csv) {
        return admin.post("/admin/shipments/import").body(csv).header("Content-Type", "text/csv; charset=utf-8");
    }

    private static Answer counts(Answer answer, int shipped, int corrected, int unchanged, int withoutTracking) {
        return answer.is(200)
                .has("shipped", shipped)
                .has("corrected", corrected)
                .has("unchanged", unchanged)
                .has("withoutTracking", withoutTracking);
    }
}
