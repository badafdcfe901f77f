package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** An instance prunes as soon as it starts, so starting one stands in for waiting an hour. */
class OldSalesTest extends FairTest {
    /** More than one batch deletes. */
    private static final int CROWD = 1200;

    private final JdbcTemplate sql = Mysql.jdbc();

    @Test
    void anOldSaleLosesItsTicketsButNothingThatItsBooksOrItsDrawShow() throws Exception {
        Sale draw = withLine(shop.saleOf(2)
                .with("mode", "DRAW")
                .with("drawAt", Instant.parse("2098-01-01T00:00:00Z"))
                .with("endsAt", Instant.parse("2099-01-01T00:00:00Z")));
        List<Caller> entrants = Crowd.atOnce(3, i -> Caller.buyer());
        List<String> tickets = entrants.stream()
                .map(buyer -> buyer.enters(draw).is(202).text("ticket"))
                .toList();
        // The crowd wants more units than there are, so two of the three entrants win.
        addCrowd(draw, 3, 3);
        sql.update(
                "UPDATE sales SET rules = REPLACE(rules, '2098-01-01', '2020-01-01'), version = version + 1 WHERE id = ?",
                draw.id());
        eventually(() -> visitor.get("/sales/" + draw.id() + "/draw").send().text("seed"));
        List<String> winners = each("buyerId", draw.orders());
        Caller winner = Caller.named(winners.get(0));
        Caller loser = entrants.stream()
                .filter(buyer -> !winners.contains(buyer.name()))
                .findAny()
                .orElseThrow();
        soonWins(winner, draw).pay();
        soonWins(Caller.named(winners.get(1)), draw).pay();
        Sale list = soldOutWithBobWaiting();
        addCrowd(list, 1, 1);
        sql.update("""
                INSERT INTO places SELECT sale_id, UNHEX(ticket), number, number, UNHEX(ticket), sku, quantity, 'WAITING'
                FROM tickets WHERE sale_id = ? AND number > 1""", list.id());
        Sale recent = soldOutWithBobWaiting();
        Sale running = soldOutWithBobWaiting();
        List<Sale> ended = List.of(draw, list, recent);
        ended.forEach(Sale::end);
        ended.forEach(Sale::settles);
        eventually(
                () -> assertThat(sql.queryForList("SELECT sale_id FROM gate_heartbeats WHERE settling", String.class))
                        .doesNotContain(draw.id(), list.id(), recent.id()));
        List<String> before = shownOf(draw, list, winner);

        pruneUntil(() ->
                ended.forEach(sale -> assertThat(rows("settled_sales", sale)).isOne()));
        assertThat(rows("tickets", draw)).isEqualTo(3 + CROWD);
        age(draw, 91);
        age(list, 91);
        age(recent, 89);
        pruneUntil(() -> assertThat(rows("gate_heartbeats", draw) + rows("gate_heartbeats", list))
                .isZero());

        assertThat(sql.queryForList("SELECT buyer_id FROM tickets WHERE sale_id = ?", String.class, draw.id()))
                .containsExactlyInAnyOrderElementsOf(winners);
        assertThat(rows("tickets", list) + rows("places", list)).isZero();
        for (String table : List.of("tickets", "places", "gate_heartbeats")) {
            assertThat(List.of(rows(table, recent), rows(table, running)))
                    .as(table)
                    .containsOnly(1);
        }
        assertThat(shownOf(draw, list, winner)).isEqualTo(before);
        standing(loser, draw).has("outcome", "NONE").has("reason", "ENDED");
        standing(bob, list).has("outcome", "NONE");
        String url = TestStack.gateway().toString();
        String lostTicket = tickets.get(entrants.indexOf(loser));
        assertThat(Commands.run(
                        Project.ROOT, Commands.cli("verify-draw", draw.id(), "--url", url, "--ticket", lostTicket)))
                .contains("The draw is verified.");
    }

    private Sale soldOutWithBobWaiting() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        ann.buys(sale).stored().pay();
        joins(bob, sale, Map.of()).is(202);
        return sale;
    }

    private void addCrowd(Sale sale, int ticketsSoFar, int quantity) {
        String sku = sale.product().sku();
        sql.update("INSERT INTO tickets (sale_id, number, ticket, buyer_id, sku, quantity, order_id) VALUES "
                + IntStream.rangeClosed(ticketsSoFar + 1, ticketsSoFar + CROWD)
                        .mapToObj(n -> "('%s', %d, '%032x', 'crowd%d', '%s', %d, 'none%d')"
                                .formatted(sale.id(), n, n, n, sku, quantity, n))
                        .collect(Collectors.joining(",")));
    }

    /** The draw is read past the gateway, which would answer from its cache. */
    private List<String> shownOf(Sale draw, Sale list, Caller winner) {
        Stream<String> books = Stream.of(draw, list)
                .flatMap(sale -> Stream.of("statement", "funnel")
                        .map(page -> admin.get("/admin/sales/" + sale.id() + "/" + page)
                                .send()
                                .is(200)
                                .body()));
        String published = visitor.at(TestStack.instance("seckill", 0))
                .get("/sales/" + draw.id() + "/draw")
                .send()
                .is(200)
                .body();
        return Stream.concat(
                        books,
                        Stream.of(
                                published,
                                standing(winner, draw).body(),
                                draw.orders().toString(),
                                list.orders().toString()))
                .toList();
    }

    private void age(Sale sale, int days) {
        sql.update(
                "UPDATE settled_sales SET noticed_ms = noticed_ms - ? WHERE sale_id = ?",
                Duration.ofDays(days).toMillis(),
                sale.id());
    }

    private int rows(String table, Sale sale) {
        return sql.queryForObject("SELECT COUNT(*) FROM " + table + " WHERE sale_id = ?", Integer.class, sale.id());
    }

    private static void pruneUntil(Runnable check) throws Exception {
        try (ExtraInstance seckill = ExtraInstance.of("seckill", settings -> {})) {
            seckill.awaitReady();
            eventually(check::run);
        }
    }
}
