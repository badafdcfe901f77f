package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DrawTest extends FairTest {
    private final Map<String, Caller> byTicket = new ConcurrentHashMap<>();

    @Test
    void ticketsAreServedInTheOrderThatAnyoneCanWorkOut() {
        Sale sale = draw(shop.saleOf(3));
        String seedHash = published(sale).text("seedHash");
        enter(sale, 20, Map.of());
        Caller first = byTicket.values().iterator().next();
        standing(first, sale).has("outcome", "ENTERED");
        assertThat(published(sale).json().propertyNames()).doesNotContain("seed", "tickets", "listHash");

        List<Caller> ranked = drawNow(sale);

        assertThat(sha256(published(sale).text("seed"))).isEqualTo(seedHash);
        for (int rank = 1; rank <= 20; rank++) {
            standing(ranked.get(rank - 1), sale).has("rank", rank).has("outcome", rank <= 3 ? "WON" : "WAITING");
        }
        assertThat(texts(published(sale), "winners"))
                .isEqualTo(texts(published(sale), "tickets").subList(0, 3));
        ann.enters(sale).isRefused("ENDED");
        standing(ann, sale).has("outcome", "NONE").has("reason", "ENDED");
        assertThat(byTicket.get(first.enters(sale).is(202).text("ticket"))).isEqualTo(first);

        soonWins(ranked.get(0), sale).pay();
        soonWins(ranked.get(1), sale).cancel().is(200);
        soonWins(ranked.get(3), sale).is("PENDING_PAYMENT");
        standing(ranked.get(4), sale).has("outcome", "WAITING");
        sale.end();
        standing(ranked.get(4), sale).has("outcome", "LOST").has("reason", "SOLD_OUT");
    }

    @Test
    void aBuyerWhoEntersManyTimesAtOnceHasOneTicket() {
        Sale sale = draw(shop.saleOf(1));

        assertThat(Set.copyOf(Crowd.atOnce(
                        8,
                        i -> ann.at(TestStack.instance("seckill", i % 2))
                                .enters(sale)
                                .is(202)
                                .text("ticket"))))
                .hasSize(1);

        published(sale).has("entries", 1);
    }

    @Test
    void aBeaconGoesIntoTheRankingAndIsGivenOnceAfterTheEntriesClose() {
        Sale sale = draw(shop.saleOf(1).with("beaconSource", "The lottery numbers of Saturday"));
        enter(sale, 5, Map.of());
        Request beacon = admin.put("/admin/sales/" + sale.id() + "/beacon").json(Map.of("value", "3 14 15 九十二"));
        beacon.send().isRefused("ENTRIES_OPEN");

        makeDue(sale);
        eventually(() -> published(sale).text("listHash"));
        assertThat(published(sale).json().has("seed")).isFalse();
        beacon.send().is(200);
        beacon.send().is(200);
        beacon.with("value", "\"another\"").send().isRefused("BEACON_SET");

        soonWins(drawNow(sale).get(0), sale);
        published(sale).has("beacon", "3 14 15 九十二");
    }

    @Test
    void aHouseholdWinsItsLimitAndTheRestOfItIsToldWhy() {
        Sale sale = draw(shop.saleOf(3).with("household", Map.of("claim", "phone_number")));
        List<Caller> family = Crowd.atOnce(4, i -> buyerWith(Map.of("phone_number", "+1555")));
        Caller single = buyerWith(Map.of("phone_number", "+1666"));
        Stream.concat(family.stream(), Stream.of(single))
                .forEach(buyer -> byTicket.put(buyer.enters(sale).is(202).text("ticket"), buyer));

        List<Caller> members = drawNow(sale).stream().filter(family::contains).toList();

        soonWins(single, sale);
        soonWins(members.get(0), sale);
        members.subList(1, 4)
                .forEach(
                        buyer -> standing(buyer, sale).has("outcome", "LOST").has("reason", "HOUSEHOLD_LIMIT_REACHED"));
        // One unit is left, but nobody can enter for it.
        sale.isShownAs("CLOSED");
    }

    @Test
    void onePhoneGetsOneTicketThroughTwelveAccountsWhereTheSaleSaysSo() {
        Sale sale = draw(shop.saleOf(3).with("household", Map.of("claim", "phone_number", "tickets", 1)));

        List<Answer> answers = Crowd.atOnce(
                12,
                i -> buyerWith(Map.of("phone_number", "+1555"))
                        .at(TestStack.instance("seckill", i % 2))
                        .enters(sale));

        assertThat(outcomes(answers)).isEqualTo(Map.of("202", 1L, "HOUSEHOLD_LIMIT_REACHED", 11L));
        buyerWith(Map.of("phone_number", "+1666")).enters(sale).is(202);
        published(sale).has("entries", 2);
    }

    @Test
    void theFirstReserveHasNobodyAheadAndNoTicketCanBeGivenUp() {
        Sale sale = draw(shop.saleOf(2));
        enter(sale, 4, Map.of());

        List<Caller> ranked = drawNow(sale);

        standing(ranked.get(2), sale).has("rank", 3).has("ahead", 0);
        standing(ranked.get(3), sale).has("rank", 4).has("ahead", 1);
        leaving(ranked.get(2), sale).send().isRefused("NO_WAITING_LIST");
        soonWins(ranked.get(0), sale).cancel().is(200);
        soonWins(ranked.get(2), sale);
        standing(ranked.get(3), sale).has("rank", 4).has("ahead", 0);
    }

    @Test
    void eachSizeHasItsOwnWinnersAndAWrongChoiceIsRefused() {
        List<Product> sizes = List.of(shop.product(2), shop.product(2));
        Sale sale = draw(shop.saleOf(2, sizes).limit(2));
        enter(sale, 4, Map.of("sku", sizes.get(0).sku(), "quantity", 2));
        enter(sale, 1, Map.of("sku", sizes.get(1).sku()));
        ann.enters(sale).isInvalid("sku");
        entry(ann, sale, Map.of("sku", "other")).send().isInvalid("sku");
        Request good = entry(ann, sale, Map.of("sku", sizes.get(0).sku()));
        good.with("quantity", "3").send().isRefused("LIMIT_REACHED");
        Stream.of("0", "-5", "1.5", "null", "2147483648")
                .forEach(quantity -> good.with("quantity", quantity).send().isInvalid("quantity"));
        good.with("colour", "1").send().isInvalid("colour");
        good.with("altcha", '"' + "x".repeat(2000) + '"').send().isRefused(413, "TOO_LARGE");
        Request second = entry(bob, sale, Map.of("sku", sizes.get(1).sku()));
        byTicket.put(second.send().is(202).text("ticket"), bob);
        second.with("colour", "1").send().isInvalid("colour");
        second.with("quantity", "0").send().isInvalid("quantity");

        drawNow(sale);

        assertThat(sizes).map(size -> size.stock().held()).containsExactly(2L, 2L);
    }

    @Test
    void aDrawAtTheVeryEndIsStillServed() {
        SaleDraft draft = shop.saleOf(1);
        Instant end = Instant.now().plusSeconds(2);
        Sale sale = withLine(draft.with("mode", "DRAW").with("drawAt", end).with("endsAt", end));
        ann.enters(sale).is(202);

        soonWins(ann, sale);
        sale.settles();
    }

    @Test
    void aPausedDrawKeepsItsSeedUntilItHasItsWinners() {
        Sale sale = draw(shop.saleOf(1));
        enter(sale, 2, Map.of());
        sale.pause().is(200);
        makeDue(sale);
        eventually(() -> assertThat(Mysql.jdbc()
                        .queryForObject("SELECT step FROM draws WHERE sale_id = ?", String.class, sale.id()))
                .isEqualTo("RANKED"));

        assertThat(published(sale).json().has("seed")).isFalse();
        sale.resume().is(200);
        soonWins(drawNow(sale).get(0), sale);
    }

    @Test
    void aDrawNeedsItsTimeAndOnlyADrawHasOne() {
        Request plain = shop.saleOf(1).request();
        String soon = '"' + Instant.now().plusSeconds(60).toString() + '"';
        plain.with("mode", "\"DRAW\"").send().isInvalid("drawAt");
        plain.with("drawAt", soon).send().isInvalid("mode");
        plain.with("mode", "\"DRAW\"")
                .with("drawAt", "\"2099-01-01T00:00:00Z\"")
                .send()
                .isInvalid("endsAt");
        visitor.get("/sales/" + shop.saleOf(1).create().id() + "/draw").send().isNotFound();
    }

    @Test
    @Tag("slow")
    void ticketsOutliveRedisAndTheDrawGoesOnWithoutIt() {
        Sale sale = draw(shop.saleOf(2));
        enter(sale, 5, Map.of());
        Redis.run(RedisCommands::flushall);
        try {
            TestStack.killOne("redis");
            enter(sale, 5, Map.of());

            List<Caller> ranked = drawNow(sale);

            soonWins(ranked.get(1), sale).cancel().is(200);
            soonWins(ranked.get(2), sale);
            standing(ranked.get(3), sale).has("outcome", "WAITING");
        } finally {
            TestStack.restartWhatHasDied();
        }
    }

    /** The ranking ends by locking the sale, and serving by locking the stock. Each is cut off while it waits there. */
    @Test
    @Packaged
    void aDrawThatIsCutOffInTheMiddleEndsWithTheSameWinners() throws java.sql.SQLException {
        Sale sale = draw(shop.saleOf(3).with("beaconSource", "A test"));
        enter(sale, 10, Map.of());
        makeDue(sale);
        eventually(() -> published(sale).text("listHash"));
        try (var stock = Mysql.dataSource(Mysql.URL).getConnection();
                var saleRow = Mysql.dataSource(Mysql.URL).getConnection()) {
            hold(stock, "stock WHERE sku = '" + sale.product().sku() + "'");
            hold(saleRow, "sales WHERE id = '" + sale.id() + "'");
            admin.put("/admin/sales/" + sale.id() + "/beacon")
                    .json(Map.of("value", "7"))
                    .send()
                    .is(200);
            killBothSeckillsWhileOneRuns("SELECT * FROM sales WHERE id = '" + sale.id() + "' FOR UPDATE");
            saleRow.rollback();
            TestStack.restartWhatHasDied();
            // The winners' claims are in the gate by now, and in no order.
            eventually(() -> Redis.run(redis -> assertThat(redis.zcard("doorbuster:{" + sale.id() + "}:pending"))
                    .isEqualTo(3)));
            killBothSeckillsWhileOneRuns("UPDATE stock%" + sale.product().sku() + "%");
        } finally {
            TestStack.restartWhatHasDied();
        }

        List<Caller> ranked = drawNow(sale);

        assertThat(each("buyerId", sale.orders()))
                .containsExactlyInAnyOrderElementsOf(
                        ranked.subList(0, 3).stream().map(Caller::name).toList());
        eventually(() -> assertThat(Mysql.jdbc()
                        .queryForObject(
                                "SELECT COUNT(*) FROM places WHERE sale_id = ? AND state = 'SERVED'",
                                Integer.class,
                                sale.id()))
                .isEqualTo(3));
        soonWins(ranked.get(0), sale).cancel().is(200);
        soonWins(ranked.get(3), sale);
    }

    private static void hold(java.sql.Connection connection, String row) throws java.sql.SQLException {
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement()) {
            statement.execute("SELECT 1 FROM " + row + " FOR UPDATE");
        }
    }

    private static void killBothSeckillsWhileOneRuns(String statement) {
        eventually(() -> assertThat(Mysql.jdbc()
                        .queryForObject(
                                "SELECT COUNT(*) FROM information_schema.processlist WHERE info LIKE ?",
                                Integer.class,
                                statement))
                .isPositive());
        TestStack.kill("seckill", 0);
        TestStack.kill("seckill", 1);
    }

    private Sale draw(SaleDraft draft) {
        return withLine(draft.with("mode", "DRAW")
                .with("drawAt", Instant.parse("2098-01-01T00:00:00Z"))
                .with("endsAt", Instant.parse("2099-01-01T00:00:00Z")));
    }

    private void enter(Sale sale, int buyers, Map<String, ?> form) {
        Crowd.atOnce(buyers, i -> {
            Caller buyer = Caller.buyer();
            return byTicket.put(entry(buyer, sale, form).send().is(202).text("ticket"), buyer);
        });
    }

    /** So that no test has to get its entries in before a deadline. */
    private static void makeDue(Sale sale) {
        Mysql.jdbc()
                .update(
                        "UPDATE sales SET rules = REPLACE(rules, '2098-01-01', '2020-01-01'), version = version + 1 WHERE id = ?",
                        sale.id());
    }

    /** The buyers by rank, worked out from the published data alone. */
    private List<Caller> drawNow(Sale sale) {
        makeDue(sale);
        eventually(() -> published(sale).text("seed"));
        Answer draw = published(sale);
        List<String> tickets = texts(draw, "tickets");
        String list = sha256(tickets.stream().sorted().collect(Collectors.joining("\n")));
        String prefix = draw.text("seed") + ":" + list + ":" + draw.text("beacon") + ":";

        assertThat(draw.text("listHash")).isEqualTo(list);
        assertThat(tickets)
                .containsExactlyInAnyOrderElementsOf(byTicket.keySet())
                .isSortedAccordingTo(Comparator.comparing(ticket -> sha256(prefix + ticket)));
        return tickets.stream().map(byTicket::get).toList();
    }
}
