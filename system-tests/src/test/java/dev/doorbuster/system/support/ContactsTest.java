package dev.doorbuster.system.support;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** When a buyer's address and language are stored, and when they go again. */
class ContactsTest extends SupportTest {
    private final JdbcTemplate sql = Mysql.jdbc();

    @Test
    void aClaimStoresNothingAndLaterRequestsStoreTheLanguageThatTheyName() {
        Caller buyer = reachable(ann);
        Order order = speaking("zh", buyer).buys(shop.saleOf(1).create());
        new Order(order.id(), ann).stored();
        assertThat(languageOf(ann)).isEmpty();

        speaking("de, zh-CN;q=0.8", buyer).get("/orders/" + order.id()).send().is(200);
        assertThat(languageOf(ann)).containsExactly("zh");
        speaking("de", buyer).get("/orders/" + order.id()).send().is(200);
        assertThat(languageOf(ann)).containsExactly("zh");
        new Order(order.id(), speaking("en", buyer)).paying().send().is(201);
        assertThat(languageOf(ann)).containsExactly("en");
        shop.cartOf(speaking("zh", buyer))
                .add(1, shop.product(1))
                .checkout(Product.LIST_PRICE)
                .succeeds();
        assertThat(languageOf(ann)).containsExactly("zh");
    }

    @Test
    void aTicketStoresItsBuyersContactAndARefusedOneDoesNot() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        joins(reachable(bob), sale, Map.of()).isRefused("NOT_SOLD_OUT");
        assertThat(languageOf(bob)).isEmpty();
        ann.buys(sale).stored();

        joins(speaking("zh", reachable(bob)), sale, Map.of()).is(202);
        assertThat(languageOf(bob)).containsExactly("zh");

        Map<String, Object> claims = Map.of("email", "new@shop.example", "email_verified", false, "locale", "en-GB");
        withClaims(bob, claims).enters(draw()).is(202);
        assertThat(languageOf(bob)).containsExactly("en");
        reading(bob.name()).send().is(200).has("email", "new@shop.example");
        assertThat(sql.queryForObject(
                        "SELECT verified FROM buyer_emails WHERE buyer_id = ?", Boolean.class, bob.name()))
                .isFalse();
    }

    @Test
    void erasureReachesABuyerWhoHasOnlyLostEvenOnceTheirTicketIsPruned() {
        Events events = new Events();
        Sale sale = draw();
        Stream.of(ann, bob)
                .forEach(buyer -> speaking("zh", reachable(buyer)).enters(sale).is(202));
        assertThat(languageOf(ann)).containsExactly("zh");
        sale.end();
        eventually(() -> assertThat(events.all(1000).toString()).contains(ann.name(), bob.name()));
        sql.update("DELETE FROM tickets WHERE sale_id = ? AND buyer_id = ?", sale.id(), bob.name());

        erasing(ann.name()).send().is(200).has("tickets", 1);
        assertThat(Traces.of(ann.name())).isEmpty();
        assertThat(Traces.of(bob.name())).contains("event_batches");

        erasing(bob.name()).send().is(200).has("tickets", 0);
        assertThat(Traces.of(bob.name())).isEmpty();
    }

    /** An instance prunes as soon as it starts. */
    @Test
    @Tag("slow")
    void pruningAQueueKeepsItsShuffleAndTheAddressesThatAreStillNeeded() throws Exception {
        Sale queue = withLine(
                shop.saleOf(1).with("mode", "QUEUE").with("household", Map.of("claim", "email", "tickets", 1)));
        Caller elsewhere = Caller.buyer();
        reachable(ann).enters(queue).is(202);
        soonWins(ann, queue).pay();
        Stream.of(bob, elsewhere)
                .forEach(buyer -> reachable(buyer).enters(queue).is(202));
        // Bob's row is replaced, which leaves a gap in the tickets' numbers.
        bob.request("DELETE", "/sales/" + queue.id() + "/entry").send().is(204);
        reachable(bob).enters(queue).is(202);
        reachable(elsewhere).enters(draw()).is(202);
        queue.end();
        queue.settles();
        eventually(() -> assertThat(rows("gate_heartbeats WHERE settling AND sale_id", queue))
                .isZero());
        sql.update("REPLACE INTO settled_sales (sale_id, noticed_ms, entries) VALUES (?, 1, 4)", queue.id());

        try (ExtraInstance seckill = ExtraInstance.of("seckill", settings -> {})) {
            seckill.awaitReady();
            eventually(() ->
                    assertThat(rows("gate_heartbeats WHERE sale_id", queue)).isZero());
        }

        assertThat(Stream.of(ann, bob, elsewhere).map(buyer -> languageOf(buyer).size()))
                .containsExactly(1, 0, 1);
        assertThat(rows("line_counts WHERE sale_id", queue)).isZero();
        assertThat(rows("household_tickets WHERE LEFT(household, 16)", queue)).isZero();
        assertThat(rows("queues WHERE sale_id", queue)).isOne();
        assertThat(rows("tickets WHERE sale_id", queue)).isOne();
        standing(ann, queue).has("outcome", "WON").has("rank", 1);
    }

    private Sale draw() {
        return withLine(
                shop.saleOf(1).with("mode", "DRAW").with("drawAt", Instant.now().plusSeconds(1800)));
    }

    private static Caller reachable(Caller buyer) {
        return withEmail(buyer, buyer.name() + "@shop.example");
    }

    private static Caller speaking(String acceptLanguage, Caller buyer) {
        Map<String, String> headers = new HashMap<>(buyer.headers());
        headers.put("Accept-Language", acceptLanguage);
        return new Caller(buyer.name(), buyer.host(), headers);
    }

    /** Empty if the buyer has no stored address. */
    private List<String> languageOf(Caller buyer) {
        return sql.queryForList("SELECT language FROM buyer_emails WHERE buyer_id = ?", String.class, buyer.name());
    }

    private int rows(String tableAndColumn, Sale sale) {
        return sql.queryForObject("SELECT COUNT(*) FROM " + tableAndColumn + " = ?", Integer.class, sale.id());
    }
}
