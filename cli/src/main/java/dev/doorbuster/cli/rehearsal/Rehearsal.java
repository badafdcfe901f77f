package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.audit.Auditor;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.crowd.Crowd;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One sale from stocking the product to the verdict. */
final class Rehearsal {

    /** Also the sale's length, so that it ends by itself if the rehearsal is killed. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    private static final Duration COUNTDOWN = Duration.ofSeconds(2);
    private static final Duration RECHECK = Duration.ofMillis(500);

    /** How long, beyond one payment window, to wait for returned units to sell and for the ended sale to settle. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Plan plan;
    private final Target target;
    private final Traffic traffic;
    private final PrintStream progress;
    private final Clock clock;
    private final Crowd crowd;
    private final Instant deadline;

    Rehearsal(Plan plan, Target target, Traffic traffic, PrintStream progress) {
        this.plan = plan;
        this.target = target;
        this.traffic = traffic;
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

        Instant opening = clock.instant().plus(COUNTDOWN);
        String saleId = shop.createSale(opening, deadline, plan.paymentWindow());
        Report.Rush rush;
        try {
            rush = rush(saleId, opening);
            await(crowd.askAgain(saleId));
            say("Waiting for the winners to pay, cancel or let their orders expire");
            await(crowd.checkouts());
            sellReturnedUnits(saleId);
        } catch (InterruptedException | RuntimeException e) {
            shop.abandon(saleId);
            throw e;
        }

        say("Ending the sale and auditing it");
        shop.endSale(saleId);
        await(crowd.askAgain(saleId));
        awaitRest(shop, saleId);
        Stored stored = shop.read(saleId, earlierRefund, clock.instant());
        Told told = crowd.told();
        return new Report(
                plan,
                saleId,
                name,
                Duration.between(began, clock.instant()),
                rush,
                traffic.meter().latencies(),
                told,
                stored,
                Auditor.audit(plan.terms(), told, stored));
    }

    private Report.Rush rush(String saleId, Instant opening) throws InterruptedException {
        while (clock.instant().isBefore(opening)) {
            Thread.sleep(1);
        }
        say("Sale %s is open", saleId);
        long requestsBefore = traffic.meter().requests();
        long released = System.nanoTime();
        await(crowd.rush(saleId));
        return new Report.Rush(
                Duration.ofNanos(System.nanoTime() - released),
                traffic.meter().requests() - requestsBefore,
                crowd.timeToAnswer());
    }

    private void sellReturnedUnits(String saleId) throws InterruptedException {
        long wanted = crowd.wanted();
        if (wanted > 0) {
            say("Buyers come back for %,d unpaid units", wanted);
        }
        Instant giveUp = patienceEnds();
        while (wanted > 0 && clock.instant().isBefore(giveUp)) {
            await(crowd.comeBack(saleId));
            if (crowd.wanted() < wanted) {
                wanted = crowd.wanted();
                giveUp = patienceEnds();
            } else {
                Thread.sleep(RECHECK.toMillis());
            }
        }
    }

    /** The audit takes several requests, so nothing may still be moving. What never comes to rest is a finding. */
    private void awaitRest(BackOffice shop, String saleId) throws InterruptedException {
        Instant giveUp = patienceEnds();
        while (clock.instant().isBefore(giveUp)) {
            SaleAudit sale = shop.audit(saleId);
            if (sale.settled() && sale.queued() == 0 && sale.held() == 0) {
                return;
            }
            Thread.sleep(RECHECK.toMillis());
        }
    }

    private Instant patienceEnds() {
        return clock.instant().plus(plan.paymentWindow()).plus(PATIENCE);
    }

    private void await(CompletableFuture<Void> act) throws InterruptedException {
        try {
            act.get(Duration.between(clock.instant(), deadline).toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new Failure("the sale had not finished after " + TIME_LIMIT.toMinutes() + " minutes; answers so far: "
                    + traffic.meter().outcomes());
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void say(String format, Object... arguments) {
        progress.println(String.format(Locale.ROOT, format, arguments));
    }
}
