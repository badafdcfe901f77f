package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The order and the pace of a queue's turns. */
class QueueTest extends InQueueTest {
    private final Map<String, Caller> byTicket = new ConcurrentHashMap<>();

    @Test
    void earlyTicketsAreServedInAnOrderThatAnyoneCanCheckAndLateOnesGoBehind() {
        Sale sale = queue(shop.saleOf(2));
        String seedHash = published(sale).text("seedHash");
        enter(sale, 10);
        byTicket.values().forEach(buyer -> standing(buyer, sale).has("outcome", "ENTERED"));
        assertThat(published(sale).json().propertyNames()).doesNotContain("seed", "tickets");

        start(sale);
        Stream.of(ann, bob).forEach(buyer -> buyer.enters(sale).is(202));

        List<String> tickets = checkedRanking(sale);
        assertThat(sha256(published(sale).text("seed"))).isEqualTo(seedHash);
        assertThat(tickets).containsExactlyInAnyOrderElementsOf(byTicket.keySet());
        List<Caller> ranked = tickets.stream().map(byTicket::get).toList();
        Order second = soonWins(ranked.get(1), sale);
        for (int rank = 1; rank <= 10; rank++) {
            standing(ranked.get(rank - 1), sale).has("rank", rank).has("outcome", rank <= 2 ? "WON" : "WAITING");
        }
        standing(ann, sale).has("rank", 11).has("ahead", 8);
        standing(bob, sale).has("rank", 12).has("ahead", 9);
        eventually(() -> assertThat(texts(published(sale), "winners")).isEqualTo(tickets.subList(0, 2)));

        second.cancel().is(200);
        soonWins(ranked.get(2), sale);
        standing(ann, sale).has("rank", 11).has("ahead", 7);
        sale.end();
        standing(ann, sale).has("outcome", "LOST").has("reason", "SOLD_OUT");
    }

    @Test
    void thoseWhoJoinAndLeaveJustAtTheStartEachGetOnePlaceOrNone() {
        Sale sale = queue(shop.saleOf(1));
        sale.adjustment(-1).send().is(200);
        List<Caller> leavers = Crowd.atOnce(6, i -> Caller.buyer());
        Crowd.atOnce(leavers, buyer -> buyer.enters(sale).is(202));
        List<Caller> joiners = Crowd.atOnce(20, i -> Caller.buyer().at(TestStack.instance("seckill", i % 2)));

        Crowd.atOnce(27, i -> {
            if (i == 26) {
                start(sale);
            } else if (i < 20) {
                joiners.get(i).enters(sale).is(202);
            } else {
                leaving(leavers.get(i - 20), sale).send().is(204);
            }
            return i;
        });

        checkedRanking(sale);
        assertThat(joiners)
                .map(buyer -> (int) standing(buyer, sale).number("ahead"))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 20).boxed().toList());
        eventually(() ->
                progress(sale).has("lastRank", 26).has("items/0/waiting", 20).has("items/0/dropped", 6));
    }

    /** At the first pace, serving everyone would take longer than the test waits. */
    @Test
    void turnsComeNoFasterThanThePaceWhichCanBeRaisedWhileTheyDo() {
        Sale sale = queue(shop.saleOf(40), 1);
        enter(sale, 40);
        Instant before = Instant.now();
        start(sale);
        eventually(() -> assertThat(sale.orders()).hasSizeGreaterThan(1));

        int served = sale.orders().size();
        assertThat(served)
                .isLessThanOrEqualTo(
                        1 + (int) Duration.between(before, Instant.now()).toSeconds());

        sale.editing(Map.of("ordersPerSecond", 500)).send().is(200).has("ordersPerSecond", 500);
        eventually(() -> progress(sale).has("ordersPerSecond", 500).has("items/0/served", 40));
    }

    @Test
    void aPausedQueueIsShuffledButGivesNoTurnUntilItIsResumed() {
        Sale sale = queue(shop.saleOf(1));
        ann.enters(sale).is(202);
        sale.pause().is(200);

        shuffle(sale);

        bob.enters(sale).isRefused("PAUSED");
        standing(ann, sale).has("outcome", "WAITING").has("ahead", 0);
        sale.resume().is(200);
        soonWins(ann, sale);
    }

    @Test
    void aTicketWhoseTurnHasNotComeByTheEndIsToldThatTimeRanOut() {
        Sale sale = queue(shop.saleOf(1));
        ann.enters(sale).is(202);
        sale.pause().is(200);
        shuffle(sale);

        sale.end().is(200);

        standing(ann, sale).has("outcome", "LOST").has("reason", "ENDED");
    }

    /** This is what a crash between the gate's answer and the commit leaves, once the writer has stored the claim. */
    @Test
    void aTicketThatHasItsOrderButStillWaitsIsMarkedAsServedAndGetsNoSecond() {
        Sale sale = queue(shop.saleOf(1));
        ann.enters(sale).is(202);
        start(sale);
        Order anns = soonWins(ann, sale);
        bob.enters(sale).is(202);

        Mysql.jdbc().update("UPDATE places SET state = 'WAITING' WHERE sale_id = ?", sale.id());
        leaving(ann, sale).send().isRefused("ALREADY_SERVED");
        cat.enters(sale).is(202);

        eventually(() -> standing(bob, sale).has("ahead", 0));
        anns.cancel().is(200);
        soonWins(bob, sale);
        assertThat(sale.orders()).hasSize(2);
    }

    @Test
    void monitoringShowsHowManyWait() {
        Sale sale = queue(shop.saleOf(1));
        enter(sale, 3);

        // Each instance reports the same number.
        eventually(
                () -> assertThat(Metrics.sum("seckill", "doorbuster_sale_waiting_tickets{sale=\"" + sale.id() + "\"}"))
                        .isEqualTo(3.0 * TestStack.processes("seckill").size()));
    }

    @Test
    @Tag("slow")
    void placesOutliveRedisAndTurnsGoOnWithoutIt() {
        Sale sale = queue(shop.saleOf(1));
        ann.enters(sale).is(202);
        start(sale);
        Order anns = soonWins(ann, sale);
        String ticket = bob.enters(sale).is(202).text("ticket");
        Redis.run(RedisCommands::flushall);
        try {
            TestStack.killOne("redis");
            bob.enters(sale).is(202).has("ticket", ticket);
            cat.enters(sale).is(202);
            standing(cat, sale).has("rank", 3).has("ahead", 1);

            anns.cancel().is(200);

            soonWins(bob, sale);
            eventually(() -> progress(sale).has("items/0/served", 2).has("items/0/waiting", 1));
        } finally {
            TestStack.restartWhatHasDied();
        }
        soonWins(bob, sale).cancel().is(200);
        soonWins(cat, sale);
    }

    private void enter(Sale sale, int buyers) {
        Crowd.atOnce(buyers, i -> {
            Caller buyer = Caller.buyer();
            return byTicket.put(buyer.enters(sale).is(202).text("ticket"), buyer);
        });
    }

    /** The early tickets by rank, after comparing their order with the published hashes. */
    private List<String> checkedRanking(Sale sale) {
        eventually(() -> published(sale).text("seed"));
        Answer draw = published(sale).has("mode", "QUEUE");
        List<String> tickets = texts(draw, "tickets");
        String list = sha256(tickets.stream().sorted().collect(Collectors.joining("\n")));
        String prefix = draw.text("seed") + ":" + list + "::";

        draw.has("listHash", list).has("entries", tickets.size());
        assertThat(tickets).isSortedAccordingTo(Comparator.comparing(ticket -> sha256(prefix + ticket)));
        eventually(() -> progress(sale).has("shuffle/prefix", prefix).has("shuffle/tickets", tickets.size()));
        return tickets;
    }
}
