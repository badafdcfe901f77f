package dev.doorbuster.cli.rehearsal.drill;

import dev.doorbuster.cli.stack.Sabotage;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One fault from its landing to the end of the repair, which runs on a thread of its own. */
final class Incident {

    private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(20);

    /** As {@code nanoTime}s. */
    record Times(long landed, long repairBegan, long whole) {}

    private final Fault fault;
    private final Sabotage sabotage;
    private final AcceptedPurchases purchases;
    private final CountDownLatch hurry = new CountDownLatch(1);
    private final CompletableFuture<Times> over = new CompletableFuture<>();

    Incident(Fault fault, Sabotage sabotage, AcceptedPurchases purchases) {
        this.fault = fault;
        this.sabotage = sabotage;
        this.purchases = purchases;
    }

    /** Returns when the fault has landed. */
    void begin() {
        switch (fault) {
            case FREEZE_REDIS -> sabotage.freezeRedis();
            case WIPE_REDIS -> sabotage.wipeRedis();
            default -> sabotage.kill(fault.victim());
        }
        long landed = System.nanoTime();
        purchases.faultLanded(landed);
        new Thread(() -> repairAndReport(landed), "rehearsal-repair").start();
    }

    CompletableFuture<Times> over() {
        return over;
    }

    /** Cuts the outage short. */
    void hurry() {
        hurry.countDown();
    }

    private void repairAndReport(long landed) {
        try {
            over.complete(repair(landed));
        } catch (InterruptedException | RuntimeException e) {
            over.completeExceptionally(e);
        }
    }

    private Times repair(long landed) throws InterruptedException {
        boolean hurried = hurry.await(fault.outage().toMillis(), TimeUnit.MILLISECONDS);
        while (!hurried
                && fault.leavesMysqlAlone()
                && purchases.acceptedSinceFault(System.nanoTime()) == 0
                && System.nanoTime() - landed < LONGEST_OUTAGE.toNanos()) {
            hurried = hurry.await(1, TimeUnit.SECONDS);
        }
        long repairBegan = System.nanoTime();
        if (fault == Fault.REDIS_FAILOVER) {
            sabotage.promoteReplica();
        }
        sabotage.repair();
        return new Times(landed, repairBegan, System.nanoTime());
    }
}
