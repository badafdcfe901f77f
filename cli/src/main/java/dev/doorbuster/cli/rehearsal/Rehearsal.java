package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Polling;
import dev.doorbuster.cli.rehearsal.audit.Allowances;
import dev.doorbuster.cli.rehearsal.audit.Auditor;
import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.crowd.Crowd;
import dev.doorbuster.cli.rehearsal.crowd.QueueWatch;
import dev.doorbuster.cli.rehearsal.drill.Drill;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.timeline.Recorder;
import dev.doorbuster.cli.rehearsal.timeline.Timeline;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One sale from stocking the product to the verdict, with a drill's fault in the middle or without. */
final class Rehearsal {

    /** Also the sale's length, so that it ends by itself if the rehearsal is killed. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    private static final Duration RECHECK = Duration.ofMillis(500);
    private static final Duration BETWEEN_PROGRESS_LINES = Duration.ofSeconds(10);

    private static final Duration WAIT_BEYOND_WINDOW = Duration.ofSeconds(15);

    private final Plan plan;
    private final Target target;
    private final Traffic traffic;
    private final @Nullable Drill drill;
    private final PrintStream progress;
    private final Clock clock;
    private final Crowd crowd;
    private final Instant deadline;

    Rehearsal(Plan plan, Target target, Traffic traffic, @Nullable Drill drill, PrintStream progress) {
        this.plan = plan;
        this.target = target;
        this.traffic = traffic;
        this.drill = drill;
        this.progress = progress;
        this.clock = ServerClock.of(traffic, target.url());
        this.crowd = new Crowd(traffic, plan.terms(), plan.paymentWindow(), target.provider(clock));
        this.deadline = clock.instant().plus(TIME_LIMIT);
    }

    Report run() throws InterruptedException {
        Instant began = clock.instant();
        String name = "rehearsal-" + UUID.randomUUID().toString().substring(0, 8);
        var shop = new BackOffice(traffic, target.token(name, true), name, plan.terms());
        shop.stockProduct();
        String earlierRefund = shop.newestRefundId();
        say("Gathering %,d buyers for %,d units of %s at %s", plan.buyers(), plan.stock(), name, target.url());
        crowd.gather(name, plan.seed(), buyer -> target.token(buyer, false));

        Instant opening = clock.instant().plus(plan.countdown()).truncatedTo(ChronoUnit.MILLIS);
        QueueSale queue = plan.isQueue() ? QueueSale.create(plan, shop, clock, opening, deadline) : null;
        String saleId = queue == null ? createSale(shop, opening) : queue.id();
        Sold sold;
        try (QueueWatch watch = queue == null ? null : queue.watch()) {
            sold = sell(shop, saleId, opening, watch);
        } catch (InterruptedException | RuntimeException e) {
            // The sale cannot be ended through a broken stack.
            if (drill != null) {
                drill.close();
            }
            shop.abandon(saleId);
            throw e;
        }

        say("Ending the sale and auditing it");
        shop.endSale(saleId);
        await(crowd.askAgain(saleId));
        // The audit takes several requests, so the figures must have stopped changing. If they never do, it says so.
        Polling.until(() -> isAtRest(shop.audit(saleId)), RECHECK, longestWait());
        Stored stored = shop.read(saleId, earlierRefund, clock.instant());
        Told told = crowd.told();
        Allowances allowed = drill == null ? Allowances.NONE : drill.allowances(clock.instant());
        List<Finding> findings = new ArrayList<>(Auditor.audit(plan.terms(), told, stored, allowed));
        QueueSale.Verdict ofQueue = queue == null ? null : queue.judge(target.url());
        if (ofQueue != null) {
            findings.addAll(ofQueue.findings());
        }
        return new Report(
                plan,
                saleId,
                name,
                Duration.between(began, clock.instant()),
                sold.rush(),
                crowd.waits(),
                traffic.meter().latencies(),
                told,
                stored,
                findings,
                crowd.entered(),
                sold.timeline(),
                sold.recovery(),
                ofQueue == null ? null : ofQueue.figures());
    }

    private String createSale(BackOffice shop, Instant opening) {
        return shop.createHiddenSale(opening, deadline, plan.paymentWindow()).orElseGet(() -> {
            say("This deployment is too old to hide a rehearsal: its sale will be in the public list");
            return shop.createSale(opening, deadline, plan.paymentWindow(), Map.of(BackOffice.REQUIRES_ADDRESS, true));
        });
    }

    private static boolean isAtRest(SaleAudit sale) {
        return sale.settled() && sale.queued() == 0 && sale.held() == 0;
    }

    private record Sold(
            Report.Rush rush, Timeline timeline, @Nullable Recovery recovery) {}

    private Sold sell(BackOffice shop, String saleId, Instant opening, @Nullable QueueWatch queue)
            throws InterruptedException {
        long openingNanos =
                System.nanoTime() + Duration.between(clock.instant(), opening).toNanos();
        if (queue != null) {
            say("They join the queue, which will give %,d turns a second", plan.ordersPerSecond());
            crowd.lineUp(queue, openingNanos, plan.turnsLast());
        }
        countDown(saleId, opening, openingNanos);
        say("Sale %s is open", saleId);
        try (var recorder = new Recorder()) {
            recorder.poll(() -> shop.peekAtAudit(saleId));
            traffic.listen(exchange -> {
                recorder.see(exchange);
                if (drill != null) {
                    drill.see(exchange);
                    // With connections of their own, buyers would win expired units faster than they can pay.
                    if (drill.soldOut()) {
                        traffic.shareConnections();
                    }
                }
            });
            Report.Rush rush = rush(saleId, openingNanos);
            await(crowd.askAgain(saleId));
            say("Waiting for the winners to pay, cancel or let their orders expire");
            await(crowd.checkouts());
            await(crowd.stopWatching());
            sellReturnedUnits(saleId);
            if (drill == null) {
                return new Sold(rush, recorder.timeline(), null);
            }
            drill.awaitRepair();
            boolean backAtGate = Polling.until(() -> shop.sellsAtGate(saleId), RECHECK, longestWait());
            Timeline timeline = recorder.timeline();
            return new Sold(rush, timeline, drill.recovery(timeline, backAtGate));
        }
    }

    private void countDown(String saleId, Instant opening, long openingNanos) throws InterruptedException {
        if (plan.watchers() > 0) {
            say(
                    "%,d of them open the sale's page; it starts in %d s",
                    plan.watchers(), plan.countdown().toSeconds());
        }
        crowd.watch(
                saleId,
                plan.watchers(),
                openingNanos,
                () -> say("The gateway limits all buyers as one address, so they stop polling the page."
                        + " Add this machine to its DOORBUSTER_TRUSTED_PROXIES"));
        TimeUnit.NANOSECONDS.sleep(openingNanos - System.nanoTime());
        while (clock.instant().isBefore(opening) || System.nanoTime() - openingNanos < 0) {
            Thread.sleep(1);
        }
    }

    private Report.Rush rush(String saleId, long openingNanos) throws InterruptedException {
        long requestsBefore = traffic.meter().requests();
        CompletableFuture<Void> rush = crowd.rush(saleId, openingNanos);
        while (!endsWithin(rush, BETWEEN_PROGRESS_LINES) && clock.instant().isBefore(deadline)) {
            say(
                    "After %d s, %,d of %,d buyers have heard, and %,d page polls have failed",
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - openingNanos),
                    crowd.waits().heard().count(),
                    plan.buyers(),
                    Report.sum(crowd.told().failedPagePolls()));
        }
        await(rush);
        return new Report.Rush(
                Duration.ofNanos(System.nanoTime() - openingNanos),
                plan.isQueue() && drill != null ? Traffic.CONNECTIONS : traffic.attemptConnections(),
                traffic.meter().requests() - requestsBefore,
                crowd.timeToAnswer());
    }

    private void sellReturnedUnits(String saleId) throws InterruptedException {
        long wanted = crowd.wanted();
        if (wanted > 0) {
            say("Buyers come back for %,d unpaid units", wanted);
        }
        Instant giveUp = clock.instant().plus(longestWait());
        while (wanted > 0 && clock.instant().isBefore(giveUp)) {
            await(crowd.comeBack(saleId));
            if (crowd.wanted() < wanted) {
                wanted = crowd.wanted();
                giveUp = clock.instant().plus(longestWait());
            } else {
                Thread.sleep(RECHECK.toMillis());
            }
        }
    }

    /** How long returned units may take to sell, or an ended sale to settle. */
    private Duration longestWait() {
        return plan.paymentWindow().plus(WAIT_BEYOND_WINDOW);
    }

    private void await(CompletableFuture<Void> act) throws InterruptedException {
        if (!endsWithin(act, Duration.between(clock.instant(), deadline))) {
            throw new Failure("the sale had not finished after " + TIME_LIMIT.toMinutes() + " minutes; answers so far: "
                    + traffic.meter().outcomes());
        }
    }

    private static boolean endsWithin(CompletableFuture<Void> act, Duration limit) throws InterruptedException {
        try {
            act.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void say(String format, Object... arguments) {
        progress.println(String.format(Locale.ROOT, format, arguments));
    }
}
