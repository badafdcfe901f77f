package dev.doorbuster.system.support;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.cart.Stores;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ErasureTest extends SupportTest {
    private static final String OPEN = "BUYER_HAS_OPEN_BUSINESS";

    @Test
    void nothingOfTheBuyerIsLeftAndTheBooksAreWhole() {
        String name = uniqueWord();
        String email = uniqueWord() + "@mail.example";
        String phone = "+44 20 7946 " + uniqueWord();
        Caller buyer = withEmail(ann, email);
        Events events = new Events();
        String start = events.cursor();
        Sale sale = shop.saleOf(3).limit(2).create();
        Order cancelled = buyer.buys(sale).stored();
        cancelled.cancel().is(200);
        Order paid = buyer.buys(sale).stored();
        addressing(paid, name, phone).send().is(200);
        paid.pay();
        Order bobs = bob.buys(sale).stored();
        bobs.addressing().send().is(200);
        Product product = shop.product(5, 1000);
        shop.amountOff(100, product).with("maxUsesPerBuyer", 1).create();
        Cart cart = shop.cartOf(buyer).add(1, product).soonShows("total", 900);
        Order ofCart = cart.checkout(900).succeeds();
        addressing(ofCart, name, phone).send().is(200);
        ofCart.pay();
        cart.adding(2, product).newKey().send().is(200);
        Stores.awaitStored(cart);
        assertThat(found(name)).hasSize(2);
        assertThat(Traces.of(ann.name())).contains("orders", "promotion_uses", "event_batches", "cart_checkouts");
        JsonNode statement = statementOf(sale);
        List<String> eventIds = each("id", events.of(paid.id()));
        String epoch = epochOf(sale);

        erasing(ann.name()).send().is(200).has("orders", 3).has("tickets", 0);

        String anonymous = handOver(sale, cancelled, paid, ofCart);
        Stream.of(ann.name(), name, email, phone).forEach(ErasureTest::leavesNoTrace);
        Stream.of(ann.name(), name, email)
                .forEach(text -> assertThat(found(text)).isEmpty());
        assertThat(found(anonymous)).hasSize(3);
        assertThat(statementOf(sale)).isEqualTo(statement);
        assertThat(admin.get("/admin/events?cursor=" + start)
                        .send()
                        .is(200)
                        .json()
                        .get("items"))
                .filteredOn(event -> event.at("/data/orderId").asString().equals(paid.id()))
                .allMatch(event -> event.at("/data/buyerId").asString().equals(anonymous))
                .map(event -> event.get("id").asString())
                .isEqualTo(eventIds);
        bobs.read().has("buyerId", bob.name()).has("shippingAddress/name", "Ada Lovelace");
        gateIsWhole(sale, Map.of(anonymous, "1", bob.name(), "1"));
        erasing(ann.name()).send().is(200).has("orders", 0);

        assertThat(cart.quantities()).isEmpty();
        cart.add(1, product).soonShows("total", 900).checkout(900).succeeds();
        assertThat(cart.quantities()).isEmpty();
        Order again = buyer.buys(sale).stored();
        assertThat(found(email)).hasSize(2).contains(again.id());
        assertThat(epochOf(sale)).as("the gate was never rebuilt").isEqualTo(epoch);
    }

    @Test
    void openBusinessIsRefusedAndChangesNothing() {
        Sale sale = shop.saleOf(1).create();
        shop.pauseWriter();
        Order order = ann.buys(sale);
        assertThat(erasing(ann.name()).send().isRefused(OPEN).text("detail")).contains(sale.id());
        shop.resumeWriter();
        Payment second = order.stored().startPayment();
        assertThat(erasing(ann.name()).send().isRefused(OPEN).text("detail")).contains(order.id(), "unpaid");

        Refund requested = Refund.of(order.pay().refunding(false));
        assertThat(erasing(ann.name()).send().isRefused(OPEN).text("detail")).contains(order.id(), "refund");
        requested.fails();
        second.succeeds();
        Refund owed = new Refund(second.refunds().get(0).get("id").asString()).fails();
        erasing(ann.name()).send().isRefused(OPEN);
        order.read().has("buyerId", ann.name());

        owed.succeeds();
        erasing(ann.name()).send().is(200).has("orders", 1);
        handOver(sale, order);
    }

    @Test
    void aWaitingTicketIsPassedOverAndItsBuyerCanQueueAndWinAgain() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        Caller cat = Caller.buyer();
        Order bobs = bob.buys(sale).stored();
        Stream.of(ann, cat).forEach(buyer -> joins(buyer, sale, Map.of()).is(202));

        erasing(ann.name()).send().is(200).has("tickets", 1);
        leavesNoTrace(ann.name());
        bobs.cancel().is(200);
        Order cats = soonWins(cat, sale);
        assertThat(sale.orders()).hasSize(2);

        joins(ann, sale, Map.of()).is(202);
        cats.cancel().is(200);
        Order anns = soonWins(ann, sale);
        erasing(cat.name()).send().is(200).has("orders", 1).has("tickets", 1);
        handOver(sale, cats);
        joins(cat, sale, Map.of()).is(202);
        anns.cancel().is(200);
        assertThat(soonWins(cat, sale).id()).isNotEqualTo(cats.id());
    }

    @Test
    void aDrawGoesOnWithoutAnErasedEntrantAndStaysAsPublished() {
        Sale sale = withLine(shop.saleOf(2)
                .with("mode", "DRAW")
                .with("drawAt", Instant.parse("2098-01-01T00:00:00Z"))
                .with("endsAt", Instant.parse("2099-01-01T00:00:00Z")));
        Stream.of(ann, bob).forEach(buyer -> buyer.enters(sale).is(202));
        reading(ann.name()).send().is(200).has("tickets/0/outcome", "ENTERED");
        erasing(ann.name()).send().is(200).has("tickets", 1);

        Mysql.jdbc().update("UPDATE sales SET rules = REPLACE(rules, '2098', '2020') WHERE id = ?", sale.id());
        Order bobs = soonWins(bob, sale).pay();
        JsonNode published = drawOf(sale).has("entries", 2).json();
        assertThat(published.get("tickets")).hasSize(2);
        assertThat(published.get("winners")).hasSize(1);
        erasing(bob.name()).send().is(200);

        handOver(sale, bobs);
        assertThat(drawOf(sale).json()).isEqualTo(published);
    }

    @Test
    void aCopyOfTheCartThatWasOnItsWayIsNotStored() {
        Product product = shop.product(1);
        Cart cart = shop.cartOf(ann).add(1, product);
        String key = Stores.key(cart);
        String dirty = key.replaceFirst("}:.*", "}:dirty");
        Redis.run(redis -> {
            Map<String, String> copy = redis.hgetall(key);
            erasing(ann.name()).send().is(200);

            // The cart service now flushes the old version, as it would one that had waited in the broker.
            redis.hset(key, copy);
            redis.zadd(dirty, 0, "u:" + ann.name());
            shop.cartOf(bob).add(1, product);
            eventually(() -> assertThat(redis.zscore(dirty, "u:" + ann.name())).isNull());
            redis.del(key);
        });

        leavesNoTrace(ann.name());
    }

    @Test
    void anAddressThatIsSavedAtTheSameMomentDoesNotStay() {
        Sale sale = shop.saleOf(8).price(0).create();
        String name = uniqueWord();
        for (Order order : Crowd.atOnce(8, i -> Caller.buyer().buys(sale).becomes("PAID"))) {
            Crowd.atOnce(
                    4,
                    i -> i == 0
                            ? erasing(order.buyer().name()).send().is(200)
                            : addressing(order, name, "").send());
            handOver(sale, order);
        }

        leavesNoTrace(name);
    }

    @Test
    @Tag("slow")
    void anErasureThatWasCutOffIsFinishedByItsRepeat() throws SQLException {
        Sale sale = shop.saleOf(1).price(0).create();
        Order order = ann.buys(sale).becomes("PAID");
        Stores.awaitStored(shop.cartOf(ann).add(1, shop.product(1)));
        try (Connection other = Mysql.dataSource(Mysql.URL).getConnection();
                Statement lock = other.createStatement()) {
            other.setAutoCommit(false);
            lock.execute("SELECT 1 FROM carts WHERE owner = 'u:" + ann.name() + "' FOR UPDATE");
            erasing(ann.name()).at(TestStack.instance("order", 0)).sendOnce().is(503);
        }
        String anonymous = handOver(sale, order);
        assertThat(Traces.of(ann.name())).contains("carts", "event_batches").doesNotContain("orders");

        erasing(ann.name()).send().is(200).has("orders", 1);

        leavesNoTrace(ann.name());
        assertThat(Traces.of(anonymous)).contains("orders", "event_batches").doesNotContain("erasures");
    }

    private static void leavesNoTrace(String text) {
        assertThat(Traces.of(text)).as(text).isEmpty();
    }

    /** Tells the check of the books whose orders these are now, and returns that id. */
    private String handOver(Sale sale, Order... orders) {
        String anonymous = asAdmin(orders[0]).text("buyerId");
        assertThat(anonymous).startsWith("erased-");
        for (Order order : orders) {
            JsonNode now = asAdmin(order).has("buyerId", anonymous).json();
            assertThat(now.has("shippingAddress")).isFalse();
            if (now.has("saleId")) {
                sale.promised().put(order.id(), anonymous);
            } else {
                shop.cartOf(order.buyer()).checkout(0).promised().remove(order.id());
                shop.cartOf(Caller.named(anonymous)).checkout(0).promised().add(order.id());
            }
        }
        return anonymous;
    }

    private static void gateIsWhole(Sale sale, Map<String, String> unitsByBuyer) {
        Redis.run(redis -> {
            Map<String, String> buyers = redis.hgetall("doorbuster:{" + sale.id() + "}:buyers");
            assertThat(buyers).containsAllEntriesOf(unitsByBuyer);
            assertThat(redis.lrange("doorbuster:{" + sale.id() + "}:claimants", 0, -1))
                    .containsExactlyInAnyOrderElementsOf(buyers.keySet());
        });
    }

    private static String epochOf(Sale sale) {
        StringBuilder epoch = new StringBuilder();
        Redis.run(redis -> epoch.append(redis.hget("doorbuster:{" + sale.id() + "}:gate", "epoch")));
        return epoch.toString();
    }

    private Answer asAdmin(Order order) {
        return admin.get("/admin/orders/" + order.id()).send().is(200);
    }

    private JsonNode statementOf(Sale sale) {
        return admin.get("/admin/sales/" + sale.id() + "/statement")
                .send()
                .is(200)
                .has("balanced", true)
                .json();
    }

    private Answer drawOf(Sale sale) {
        return visitor.at(TestStack.instance("seckill", 0))
                .get("/sales/" + sale.id() + "/draw")
                .send()
                .is(200);
    }
}
