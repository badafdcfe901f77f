package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.crowd.Buyer.Visit;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.jspecify.annotations.Nullable;

/** All the buyers of one sale. Each method starts one phase of the sale. Call the next when its future is done. */
public final class Crowd {

    /** Buyers come back in rounds of this many, so that even a slow machine takes all their payments in time. */
    private static final int MAX_ROUND = 256;

    /** The last watcher has some time to load the page before the opening. */
    private static final double ARRIVALS_SHARE_OF_COUNTDOWN = 0.8;

    /** In a queue, one buyer in so many joins after the start. */
    private static final int ONE_LATE_IN = 10;

    private final SaleContext sale;
    private final Terms terms;
    private final List<Buyer> buyers = new ArrayList<>();
    private final Histogram answeredNanos = new SynchronizedHistogram(3);
    private List<Visit> visits = List.of();
    private List<Buyer> lastRound = List.of();
    private @Nullable QueueWatch queue;

    public Crowd(Traffic traffic, Terms terms, Duration paymentWindow, PaymentProvider provider) {
        this.sale = new SaleContext(
                traffic, terms.stock(), terms.price(), paymentWindow, provider, new Journal(), new Stopwatch());
        this.terms = terms;
    }

    /** Mints every token now, so that signing them is no part of the rush. */
    public void gather(String namePrefix, long seed, UnaryOperator<String> tokenFor) {
        var random = new SplittableRandom(seed);
        for (int rank = 1; rank <= terms.buyers(); rank++) {
            String id = namePrefix + "-" + rank;
            buyers.add(new Buyer(sale, new Identity(rank, id, tokenFor.apply(id)), Habits.draw(random)));
        }
    }

    /** Makes the sale a queue. Most buyers join it during the countdown, and the others while the turns go on. */
    public void lineUp(QueueWatch watch, long startNanos, Duration turnsLast) {
        queue = watch;
        watch.start();
        for (int i = 0; i < buyers.size(); i++) {
            double share = (double) i / buyers.size();
            long untilStart = Math.max(0, startNanos - System.nanoTime());
            double nanos = (i + 1) % ONE_LATE_IN == 0
                    ? untilStart + share * turnsLast.toNanos()
                    : share * untilStart * ARRIVALS_SHARE_OF_COUNTDOWN;
            buyers.get(i).lineUp(watch, Duration.ofNanos((long) nanos));
        }
    }

    /**
     * Lets the first buyers open the sale's page, one after another, during the countdown. In a queue they poll its
     * document instead.
     *
     * <p>A watcher polls far too seldom to reach a rate limit of its own. A 429 therefore means that the gateway takes
     * all buyers for one client, whose limit the polls would use up. Everyone then leaves the page, and {@code
     * onRateLimit} is told once.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The caller waits for the last polls when it stops the watching.
    public void watch(String saleId, int watchers, long openingNanos, Runnable onRateLimit) {
        var limited = new AtomicBoolean();
        Runnable leaveOnce = () -> {
            if (limited.compareAndSet(false, true)) {
                onRateLimit.run();
                stopWatching();
            }
        };
        double spreadNanos = Math.max(0, openingNanos - System.nanoTime()) * ARRIVALS_SHARE_OF_COUNTDOWN;
        String path = "/api/v1/sales/" + saleId + (queue == null ? "" : "/queue");
        for (int i = 0; i < watchers; i++) {
            buyers.get(i).watch(path, Duration.ofNanos((long) (spreadNanos * i / watchers)), openingNanos, leaveOnce);
        }
    }

    /** Done when the page polls that were under way have ended. */
    public CompletableFuture<Void> stopWatching() {
        return all(buyers.stream().map(Buyer::leavePage));
    }

    /** Releases everyone at once. Done when each has won or lost. */
    public CompletableFuture<Void> rush(String saleId) {
        return rush(saleId, System.nanoTime());
    }

    /** Times count from the opening, which has passed, so they include any lateness of this process. */
    public CompletableFuture<Void> rush(String saleId, long openingNanos) {
        sale.stopwatch().openedAt(openingNanos);
        var answered = new ArrayList<CompletableFuture<?>>();
        visits = new ArrayList<>();
        for (Buyer buyer : buyers) {
            Visit visit = buyer.visit(saleId);
            visits.add(visit);
            // A failure here also fails the visit's end, and is written down there.
            answered.add(visit.answered().handle((replies, failure) -> {
                answeredNanos.recordValue(System.nanoTime() - openingNanos);
                return true;
            }));
        }
        return all(answered.stream());
    }

    /** From the opening to each buyer's last answer, including the wait for a connection and all retries. */
    public Latency timeToAnswer() {
        return Latency.of(answeredNanos);
    }

    public Waits waits() {
        return sale.stopwatch().waits(buyers.size());
    }

    public CompletableFuture<Void> askAgain(String saleId) {
        return all(buyers.stream().map(buyer -> buyer.askAgain(saleId)));
    }

    /** Done when every order won in the rush is paid, cancelled or expired. */
    public CompletableFuture<Void> checkouts() {
        return all(visits.stream().map(Visit::finished));
    }

    /** Buyers who were given an entry. */
    public long entered() {
        return buyers.stream().filter(Buyer::everEntered).count();
    }

    /** Units that buyers want and nobody has paid for. */
    public long wanted() {
        return terms.demand() - buyers.stream().filter(Buyer::paid).count();
    }

    /** Sends two buyers after each wanted unit: earlier losers first, then those who let an order go. */
    public CompletableFuture<Void> comeBack(String saleId) {
        lastRound = buyers.stream()
                .filter(buyer -> !buyer.paid())
                .sorted(Comparator.comparing(Buyer::everWon))
                .limit(Math.min(2 * wanted(), MAX_ROUND))
                .toList();
        return all(lastRound.stream().map(buyer -> buyer.visit(saleId).finished()));
    }

    public Told told() {
        // A round in which somebody won shows that units were on sale, however many others lost.
        boolean shutOut =
                wanted() > 0 && !lastRound.isEmpty() && lastRound.stream().allMatch(Buyer::refused);
        int turnedAway =
                shutOut ? (int) buyers.stream().filter(buyer -> !buyer.paid()).count() : 0;
        return sale.journal().told(turnedAway, sale.traffic().meter().outcomes());
    }

    /** One buyer's failure is written down for the audit and stops nobody else. */
    private CompletableFuture<Void> all(Stream<? extends CompletableFuture<?>> work) {
        return CompletableFuture.allOf(work.map(future -> future.handle((result, failure) -> {
                    if (failure != null) {
                        sale.journal().mishap(failure);
                    }
                    return true;
                }))
                .toArray(CompletableFuture[]::new));
    }
}
