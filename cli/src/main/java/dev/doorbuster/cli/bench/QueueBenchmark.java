package dev.doorbuster.cli.bench;

import static java.util.stream.Collectors.toMap;

import dev.doorbuster.cli.draw.Hashes;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.audit.Turn;
import dev.doorbuster.cli.rehearsal.crowd.Identity;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import dev.doorbuster.cli.rehearsal.crowd.Progress;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Child;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A long queue from its entries to "no chance". By default 100,000 wait for 4,000 units, at 200 turns a second. */
record QueueBenchmark(Sales sales, PaymentProvider payments, List<Child> seckill, int buyers, Figures figures) {
    private static final int TICKETS_PER_BUYER = 2;
    private static final int TICKETS_PER_UNIT = 25;
    private static final int SECONDS_OF_TURNS = 20;
    private static final int SLOWEST_PACE = 10;
    private static final int SECONDS_OF_LATE_TICKETS = 5;
    /** The places whose wait is estimated, in percent of the units. */
    private static final List<Integer> ESTIMATED_AT = List.of(40, 60, 80);

    private record Estimate(int percent, String buyerId, Instant madeAt, double seconds) {}

    void run() throws IOException, InterruptedException {
        int count = TICKETS_PER_BUYER * buyers;
        int pace = Math.max(SLOWEST_PACE, count / TICKETS_PER_UNIT / SECONDS_OF_TURNS);
        BenchQueue queue = BenchQueue.open(sales, count / TICKETS_PER_UNIT, pace);
        List<String> tickets = enter(queue, count);

        Instant start = queue.startSoon();
        List<CompletableFuture<Reply>> late = arriveLate(queue, start, count, pace);
        Waiting.until("the first turn had come", queue::hasOrder);
        figures.atMost(
                "queueFirstTurnSeconds", "From the start to the first turn", seconds(start, Instant.now()), "s", 5);
        Waiting.until("the shuffle was shown", () -> queue.progress().isShuffled());
        List<Estimate> estimates = estimate(queue, tickets);
        Waiting.until("every unit had its order", () -> queue.progress().served() >= queue.units());

        List<Turn> turns = Turn.of(queue.shop().orders(queue.id()));
        Double realPace = Turn.pace(turns);
        if (realPace == null
                || turns.size() != queue.units()
                || !late.stream().allMatch(reply -> reply.join().ok())) {
            throw new Failure("queue %s gave %d turns for %d units, gave them all at once, or refused a late buyer"
                    .formatted(queue.id(), turns.size(), queue.units()));
        }
        figures.add("queueTurnsPerSecond", "Turns, at a pace of " + pace, realPace, "a second");
        compare(estimates, turns);
        new QueueReadsBenchmark(queue, seckill, buyers, figures).run();
        payAll(queue, turns, count);
        queue.shop().endSale(queue.id());
    }

    /** Returns each buyer's ticket. */
    private List<String> enter(BenchQueue queue, int count) throws IOException, InterruptedException {
        sales.buyers().growTo(count);
        List<String> tickets = new ArrayList<>();
        Answers entries = Requests.of(
                        sales.port(),
                        count,
                        buyer -> Request.of(queue.entry(buyer), 202, "ticket")
                                .from(sales.buyers().headersOf(buyer)))
                .sendAndCollect("ticket", tickets);
        figures.add("queueTickets", "Waiting in one queue", (double) entries.accepted, "tickets");
        figures.add("queueEntriesPerSecond", "  stored", entries.usefulPerSecond(), "a second");
        figures.add("queueEntriesP99Ms", "  p99 of the answers", entries.p99Millis(), "ms");
        return tickets;
    }

    /** From the start on, further buyers join as fast as the turns are given. */
    private List<CompletableFuture<Reply>> arriveLate(BenchQueue queue, Instant start, int firstBuyer, int pace) {
        Traffic traffic = sales.admin().traffic();
        return IntStream.range(0, SECONDS_OF_LATE_TICKETS * pace)
                .mapToObj(i -> {
                    Call entry = from(firstBuyer + i, queue.entry(i));
                    Duration delay = Duration.between(Instant.now(), start).plusMillis(1000L * i / pace);
                    return traffic.pause(1, delay).thenCompose(due -> traffic.send(1, entry));
                })
                .toList();
    }

    /** As on the shop's page, a buyer has an estimate only while they wait and a unit is certain. */
    private List<Estimate> estimate(BenchQueue queue, List<String> tickets) {
        String prefix = queue.progress().prefix();
        var hashes = new Hashes();
        Map<String, Integer> byHash = new TreeMap<>();
        for (int buyer = 0; buyer < tickets.size(); buyer++) {
            byHash.put(hashes.of(prefix + tickets.get(buyer)), buyer);
        }
        List<Integer> byRank = List.copyOf(byHash.values());
        List<Estimate> estimates = new ArrayList<>();
        for (int percent : ESTIMATED_AT) {
            int buyer = byRank.get(queue.units() * percent / 100);
            JsonNode standing = sales.admin().traffic().require(from(buyer, queue.standing()));
            if (standing.hasNonNull("turnAfter")) {
                Progress.Place place = Progress.Place.of(standing);
                Progress progress = queue.progress();
                if (progress.isCertain(place)) {
                    estimates.add(new Estimate(
                            percent, sales.buyers().idOf(buyer), Instant.now(), progress.secondsToWait(place)));
                }
            }
        }
        return estimates;
    }

    private void compare(List<Estimate> estimates, List<Turn> turns) {
        Map<String, Instant> times = turns.stream().collect(toMap(Turn::buyerId, Turn::at));
        for (Estimate estimate : estimates) {
            Instant turn = times.get(estimate.buyerId());
            if (turn == null) {
                throw new Failure(estimate.buyerId() + " was certain of a unit, and got none");
            }
            double waited = seconds(estimate.madeAt(), turn);
            if (waited > 0) {
                figures.atMost(
                        "queueEstimateErrorAt" + estimate.percent(),
                        "  error of the wait's estimate, at " + estimate.percent() + "% of the units",
                        100 * Math.abs(estimate.seconds() - waited) / waited,
                        "%",
                        20);
            }
        }
    }

    private void payAll(BenchQueue queue, List<Turn> turns, int count) throws IOException, InterruptedException {
        Buyers crowd = sales.buyers();
        Map<String, Integer> numbers = IntStream.range(0, count).boxed().collect(toMap(crowd::idOf, buyer -> buyer));
        Buyers served = crowd.only(turns.stream()
                .map(turn -> Objects.requireNonNull(numbers.get(turn.buyerId()), "a late buyer had a turn"))
                .toList());
        var sale = new OpenSale(sales, queue.shop(), queue.id(), served);
        var winners = new Winners(sale, turns.stream().map(Turn::orderId).toList());
        Answers paid = winners.startPayments(payments).reports().send();
        Waiting.until("the queue showed no chance", () -> queue.progress().isGone());
        figures.atMost(
                "queueNoChanceSeconds",
                "From the last payment until it shows no chance",
                Waiting.secondsSince(paid.endNanos),
                "s",
                3);
        if (!queue.shop().audit(queue.id()).balanced()) {
            throw new Failure("queue " + queue.id() + " does not balance");
        }
    }

    private Call from(int buyer, Call call) {
        return new Identity(buyer, sales.buyers().idOf(buyer), sales.buyers().tokenOf(buyer)).on(call);
    }

    private static double seconds(Instant from, Instant until) {
        return Duration.between(from, until).toMillis() / 1e3;
    }
}
