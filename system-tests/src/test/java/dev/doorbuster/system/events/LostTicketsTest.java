package dev.doorbuster.system.events;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.fairness.FairTest;
import dev.doorbuster.system.harness.Mysql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

class LostTicketsTest extends FairTest {
    private final Events events = new Events();
    private final JdbcTemplate sql = Mysql.jdbc();
    private final Caller cat = Caller.buyer();

    @Test
    void aDrawTellsItsWinnerFirstAndThenItsReserveWhoCanStillWin() {
        Sale sale = drawOfOne();
        Map<String, String> tickets = Map.of(
                ann.name(), ann.enters(sale).is(202).text("ticket"),
                bob.name(), bob.enters(sale).is(202).text("ticket"));

        sql.update(
                "UPDATE sales SET rules = REPLACE(rules, '2098-01-01', '2020-01-01'), version = version + 1 WHERE id = ?",
                sale.id());
        awaitAllTold(sale);

        assertThat(each("type", eventsOf(sale))).containsExactly("order.created", "ticket.lost");
        JsonNode won = eventsOf(sale).get(0).get("data");
        JsonNode lost = lost(sale).get(0);
        Order winners = soonWins(Caller.named(text(won, "buyerId")), sale);
        assertThat(text(won, "outcome")).isEqualTo("WON");
        assertThat(Instant.parse(text(won, "payBy"))).isEqualTo(winners.read().time("payBy"));
        assertThat(Map.of(text(won, "buyerId"), text(won, "ticket"), text(lost, "buyerId"), text(lost, "ticket")))
                .isEqualTo(tickets);
        assertThat(told(sale)).containsExactly(text(lost, "buyerId") + " WAITING SOLD_OUT");
        assertThat(text(lost, "sku")).isEqualTo(sale.product().sku());

        winners.cancel().is(200);

        assertThat(soonWins(Caller.named(text(lost, "buyerId")), sale).id()).isEqualTo(text(lost, "orderId"));
    }

    @Test
    void aQueueTellsThoseWhoWaitOnceNoUnitIsUnpaidAndTellsNobodyTwice() {
        Sale sale = withLine(shop.saleOf(1).with("mode", "QUEUE"));
        ann.enters(sale).is(202);
        Order anns = soonWins(ann, sale);
        bob.enters(sale).is(202);
        cat.enters(sale).is(202);
        cat.request("DELETE", "/sales/" + sale.id() + "/entry").send().is(204);
        eventually(() -> assertThat(sql.queryForList(
                        "SELECT told_to FROM lost_ticket_cursors WHERE sale_id = ?", Integer.class, sale.id()))
                .containsExactly(1));
        assertThat(told(sale)).isEmpty();

        anns.pay();
        eventually(() -> assertThat(told(sale)).isNotEmpty());
        sale.end();
        awaitAllTold(sale);

        assertThat(told(sale)).containsExactly(bob.name() + " WAITING SOLD_OUT");
    }

    @Test
    void aSkippedTicketIsToldAtItsTurnAndTheRestAtTheEnd() {
        List<Product> sizes = List.of(shop.product(1), shop.product(1));
        Sale sale = withLine(shop.saleOf(1, sizes).with("waitingList", true));
        Order anns = ann.prepares(sale).of(sizes.get(0)).wins().stored();
        Caller last = Caller.buyer();
        for (Caller buyer : List.of(bob, cat, last)) {
            joins(buyer, sale, Map.of("sku", sizes.get(0).sku())).is(202);
        }
        Order bobs = bob.prepares(sale).of(sizes.get(1)).wins().stored();

        anns.cancel().is(200);
        eventually(() -> assertThat(told(sale)).containsExactly(bob.name() + " LOST LIMIT_REACHED"));
        soonWins(cat, sale);
        sale.end();
        awaitAllTold(sale);

        assertThat(told(sale)).containsExactly(bob.name() + " LOST LIMIT_REACHED", last.name() + " LOST SOLD_OUT");
        assertThat(events.of(bobs.id()).get(0).get("data").has("ticket"))
                .as("the first-come order of a buyer who also has a ticket")
                .isFalse();
    }

    @Test
    void aMemberWhoHasBoughtEarlyIsNotToldThatTheTicketWasSkipped() {
        Sale sale = queueInWhichAMemberHasBoughtEarly(2);
        ann.enters(sale).is(202);
        soonWins(ann, sale);
        bob.enters(sale).is(202);

        sale.end();
        awaitAllTold(sale);

        assertThat(told(sale)).containsExactly(bob.name() + " LOST SOLD_OUT");
    }

    @Test
    void aMemberWhoHasBoughtTheLastUnitEarlyIsNotToldThatItIsGone() {
        Sale sale = queueInWhichAMemberHasBoughtEarly(1);
        ann.enters(sale).is(202);
        eventually(() -> assertThat(told(sale)).isNotEmpty());

        sale.end();
        awaitAllTold(sale);

        assertThat(told(sale)).containsExactly(ann.name() + " WAITING SOLD_OUT");
    }

    /** The crowd fills several batches, and both seckill instances work on them. */
    @Test
    void aSaleThatEndsBeforeItsDrawTellsEveryTicketOnce() {
        Sale sale = drawOfOne();
        List<Object[]> crowd = IntStream.rangeClosed(1, 1200)
                .mapToObj(n -> new Object[] {
                    sale.id(),
                    n,
                    "%032x".formatted(n),
                    "crowd" + n,
                    sale.product().sku(),
                    "none" + n
                })
                .toList();
        sql.batchUpdate("""
                INSERT INTO tickets (sale_id, number, ticket, buyer_id, sku, quantity, order_id)
                VALUES (?, ?, ?, ?, ?, 1, ?)""", crowd);

        sale.end();
        awaitAllTold(sale);

        assertThat(told(sale))
                .isEqualTo(crowd.stream().map(row -> row[3] + " LOST NOT_DRAWN").toList());
        assertThat(sql.queryForList("SELECT sku FROM lost_ticket_cursors WHERE sale_id = ?", sale.id()))
                .isEmpty();
    }

    private Sale drawOfOne() {
        return withLine(shop.saleOf(1)
                .with("mode", "DRAW")
                .with("drawAt", Instant.parse("2098-01-01T00:00:00Z"))
                .with("endsAt", Instant.parse("2099-01-01T00:00:00Z")));
    }

    /** The queue has just started. Its only ticket is that of a member, who has already paid for one unit. */
    private Sale queueInWhichAMemberHasBoughtEarly(int units) {
        Instant now = Instant.now();
        Sale sale = withLine(shop.saleOf(units)
                .with("mode", "QUEUE")
                .with("startsAt", now.plusSeconds(1800))
                .with("earlyAccess", Map.of("from", now.minusSeconds(60).toString(), "requiredClaim", "member")));
        Caller member = withClaims(cat, Map.of("member", true));
        joins(member, sale, Map.of()).is(202);
        member.buys(sale).stored().pay();
        sale.editing(Map.of("startsAt", Instant.now().toString())).send().is(200);
        return sale;
    }

    private void awaitAllTold(Sale sale) {
        eventually(() -> assertThat(
                        sql.queryForObject("SELECT tickets_told FROM sales WHERE id = ?", Boolean.class, sale.id()))
                .isTrue());
    }

    private List<JsonNode> eventsOf(Sale sale) {
        return events.all(1000).stream()
                .filter(event -> event.at("/data/saleId").asString("").equals(sale.id()))
                .toList();
    }

    private List<JsonNode> lost(Sale sale) {
        return eventsOf(sale).stream()
                .filter(event -> text(event, "type").equals("ticket.lost"))
                .map(event -> event.get("data"))
                .toList();
    }

    private List<String> told(Sale sale) {
        return lost(sale).stream()
                .map(data -> text(data, "buyerId") + " " + text(data, "outcome") + " " + text(data, "reason"))
                .toList();
    }

    private static String text(JsonNode node, String field) {
        return node.get(field).asString();
    }
}
