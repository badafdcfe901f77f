package dev.doorbuster.system.mail;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.fairness.FairTest;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The shared shop is a demo without a mail server. */
class DemoMailTest extends FairTest {
    private final Caller ada = withClaims(ann, Map.of("email", ann.name() + "@example.com"));

    @Test
    void theDemoKeepsAMailUntilItsBuyerIsErased() {
        Sale sale = shop.saleOf(1).price(0).create();
        Order order = ada.buys(sale).becomes("PAID");

        eventually(() -> assertThat(mailsTo(ada)).singleElement().asString().contains(order.id()));
        eventually(() ->
                admin.request("DELETE", "/admin/buyers/" + ada.name()).send().is(200));
        assertThat(mailsTo(ada)).isEmpty();
        String erased = admin.get("/admin/orders/" + order.id()).send().is(200).text("buyerId");
        sale.promised().put(order.id(), erased);
    }

    @Test
    void aBuyerWhoseAddressComesAfterTheOrdersEventIsStillReminded() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        eventually(() -> assertThat(plannedFor(order)).containsExactly("REMINDER"));
        assertThat(Mysql.jdbc().queryForList("SELECT id FROM planned_mails WHERE order_id = ?", order.id()))
                .isEmpty();

        ada.get("/orders/" + order.id()).send().is(200);
        Mysql.jdbc()
                .update(
                        "UPDATE planned_mails SET due_ms = 0, since_ms = since_ms - 3600000 WHERE INSTR(detail, ?)",
                        order.id());

        eventually(() -> assertThat(mailsTo(ada)).singleElement().asString().contains("not paid yet", order.id()));
        eventually(() -> assertThat(plannedFor(order)).isEmpty());
    }

    @Test
    void aFreeOrderIsConfirmedOnceItsBuyerLeavesAnAddress() {
        Order order = ann.buys(shop.saleOf(1).price(0).create()).becomes("PAID");
        eventually(() -> assertThat(plannedFor(order)).containsExactly("PAID"));

        ada.get("/orders/" + order.id()).send().is(200);

        eventually(() -> assertThat(mailsTo(ada)).singleElement().asString().contains(order.id()));
    }

    @Test
    void aDrawTellsItsWinnerAndItsLoserWhileTheSaleStillRuns() {
        Caller ben = withClaims(bob, Map.of("email", bob.name() + "@example.com"));
        Sale sale = withLine(shop.saleOf(1)
                .with("mode", "DRAW")
                .with("drawAt", Instant.parse("2098-01-01T00:00:00Z"))
                .with("endsAt", Instant.parse("2099-01-01T00:00:00Z")));
        ada.enters(sale).is(202);
        ben.enters(sale).is(202);

        Mysql.jdbc().update("""
                UPDATE sales SET rules = REPLACE(rules, '2098-01-01', '2020-01-01'), version = version + 1
                WHERE id = ?""", sale.id());

        eventually(() -> assertThat(Stream.concat(mailsTo(ada).stream(), mailsTo(ben).stream()))
                .hasSize(2)
                .anyMatch(text -> text.contains("You have won in the draw") && text.contains("Pay by"))
                .anyMatch(text -> text.contains("but you stay in line")));
    }

    @Test
    @Tag("slow")
    void anInstanceWithoutMailDropsWhatIsWaiting() throws IOException {
        Order order = ada.buys(shop.saleOf(1).create()).stored();
        eventually(() -> assertThat(plannedFor(order)).containsExactly("REMINDER"));

        try (ExtraInstance off = ExtraInstance.of("order", settings -> {
            settings.put("DOORBUSTER_DEMO", "false");
            settings.put("DOORBUSTER_PAY_URL", "https://shop.example/pay/{orderId}/{paymentId}");
        })) {
            admin.at(off.awaitReady()).get("/admin/mails").send().isNotFound();
            eventually(() -> assertThat(plannedFor(order)).isEmpty());
        }
    }

    /** The kinds of the order's own rows, and of the bundles that it is in. */
    private static List<String> plannedFor(Order order) {
        return Mysql.jdbc()
                .queryForList(
                        "SELECT kind FROM planned_mails WHERE INSTR(CONCAT(order_id, detail), ?)",
                        String.class,
                        order.id());
    }

    private List<String> mailsTo(Caller buyer) {
        List<JsonNode> all = admin.get("/admin/mails").items();
        return each(
                "text",
                all.stream()
                        .filter(mail -> mail.get("buyerId").asString().equals(buyer.name()))
                        .toList());
    }
}
