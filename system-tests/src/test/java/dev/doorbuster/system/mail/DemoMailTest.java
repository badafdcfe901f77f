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
import java.util.List;
import java.util.Map;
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

    private static List<String> plannedFor(Order order) {
        return Mysql.jdbc().queryForList("SELECT kind FROM planned_mails WHERE order_id = ?", String.class, order.id());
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
