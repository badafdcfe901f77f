package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.LoadGenerator.Plan;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * A light load on a sale of its own, which shows what other buyers notice of a flood. It sends one request of each kind
 * in a round, and twenty rounds a second. A probe can be used once.
 */
final class Probe implements VisitScript {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final long GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(50) / KINDS.size();

    /** In the order in which a round sends them. */
    enum Kind {
        PURCHASE("Purchase", "a purchase"),
        POLL("Poll", "an order poll"),
        PAYMENT("Payment", "a payment report"),
        PAGE("Page", "a page read");

        final String figureName;
        final String label;

        Kind(String figureName, String label) {
            this.figureName = figureName;
            this.label = label;
        }
    }

    /** How long the requests took, from their first try to the expected answer. */
    static final class Latencies {
        private final Map<Kind, Histogram> nanos = new EnumMap<>(Kind.class);

        Histogram nanosOf(Kind kind) {
            return nanos.computeIfAbsent(kind, absent -> new Histogram(3));
        }
    }

    interface Flood {
        /** Must call {@code onStart} once, when its requests begin. */
        void run(Runnable onStart) throws IOException, InterruptedException;
    }

    private final OpenSale sale;
    private final int rounds;
    private final List<Request> requests = new ArrayList<>();
    private final Map<Integer, Long> firstSentNanos = new HashMap<>();
    private final Latencies latencies = new Latencies();
    private volatile boolean floodIsOver;

    /** Prepares the orders, payments and entries for so many rounds. */
    Probe(Sales sales, PaymentProvider provider, int rounds) throws IOException, InterruptedException {
        this.rounds = rounds;
        sale = OpenSale.of(sales, 2 * rounds, Map.of());
        Winners winners = sale.sell(rounds);
        List<Request> polls = winners.polls().all();
        List<Request> reports = winners.startPayments(provider).reports().all();
        List<Request> pages =
                Requests.fromVisitors(sale.port(), sale.page(), rounds).all();
        List<Request> purchases = sale.purchases(rounds);
        for (int round = 0; round < rounds; round++) {
            requests.addAll(List.of(purchases.get(round), polls.get(round), reports.get(round), pages.get(round)));
        }
    }

    Latencies alone() throws IOException, InterruptedException {
        send();
        return checked();
    }

    /** Probes until the flood ends or the rounds are used up. A thread of its own keeps it from waiting behind the flood. */
    Latencies during(Flood flood) throws IOException, InterruptedException {
        FutureTask<Answers> probing = new FutureTask<>(this::send);
        try {
            flood.run(new Thread(probing, "bench-probe")::start);
            floodIsOver = true;
            probing.get();
        } catch (ExecutionException e) {
            throw new Failure(
                    "the probe stopped: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } finally {
            probing.cancel(true);
        }
        return checked();
    }

    private Answers send() throws IOException, InterruptedException {
        return LoadGenerator.of(
                sale.port(),
                new Plan(requests.size(), LoadGenerator.CONNECTIONS, visit -> visit * GAP_NANOS, true),
                this);
    }

    /** Each round that was sent has paid one order and made another, so as many units are held as at the start. */
    private Latencies checked() throws InterruptedException {
        sale.awaitHeld(rounds);
        sale.check(rounds, latencies.nanosOf(Kind.PAYMENT).getTotalCount());
        sale.end();
        return latencies;
    }

    /** Only whole rounds are sent, and at least one. */
    @Override
    public boolean endsBefore(int visit) {
        return floodIsOver && visit > 0 && visit % KINDS.size() == 0;
    }

    @Override
    public void begin(Connection connection, long dueNanos) throws IOException {
        // The generator wakes up to a millisecond after a request is due, which is as long as a quiet answer takes.
        firstSentNanos.putIfAbsent(connection.visit, System.nanoTime());
        connection.send(requests.get(connection.visit), dueNanos);
    }

    @Override
    public boolean proceed(Connection connection, int status, long nowNanos) {
        if (requests.get(connection.visit).succeeded(connection, status)) {
            long tookNanos = nowNanos - Objects.requireNonNull(firstSentNanos.get(connection.visit));
            latencies.nanosOf(KINDS.get(connection.visit % KINDS.size())).recordValue(tookNanos);
        }
        return false;
    }
}
