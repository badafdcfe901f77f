package dev.doorbuster.cli.rehearsal.drill;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.audit.Allowances;
import dev.doorbuster.cli.rehearsal.timeline.Timeline;
import dev.doorbuster.cli.rehearsal.traffic.Exchange;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Sabotage;
import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Causes one fault when a third of a sale's units have been accepted. Closing the drill repairs the stack. */
public final class Drill implements AutoCloseable {

    /** With fewer units, no purchase would come between the moment when the replica falls behind and the fault. */
    public static final int FEWEST_UNITS = 20;

    private final Fault fault;
    private final Sabotage sabotage;
    private final int units;
    private final PrintStream progress;
    private final AcceptedPurchases purchases;
    private final Incident incident;
    private boolean lagging;
    private boolean landed;
    private boolean disarmed;
    private boolean closed;
    private @Nullable RuntimeException misfire;
    private Incident.@Nullable Times times;

    public Drill(Fault fault, Sabotage sabotage, int units, PrintStream progress) {
        this.fault = fault;
        this.sabotage = sabotage;
        this.units = units;
        this.progress = progress;
        this.purchases = new AcceptedPurchases(units);
        this.incident = new Incident(fault, sabotage, purchases);
    }

    /** Purchases get so few connections that those under way at the fault cannot take all remaining units. */
    public int connections() {
        return Math.min(Traffic.CONNECTIONS, units / 6);
    }

    public void prepare() {
        progress.printf("%nDrill %s: %s%n", fault.label(), fault.story());
        if (fault == Fault.REDIS_FAILOVER) {
            sabotage.replicateRedis();
        }
    }

    /** Every connection passes through here, so none sends more while the fault is being landed. */
    public synchronized void see(Exchange exchange) {
        int accepted = purchases.see(exchange);
        if (disarmed) {
            return;
        }
        try {
            if (fault == Fault.REDIS_FAILOVER && !lagging && accepted >= units / 10) {
                lagging = true;
                sabotage.delayReplica();
            } else if (accepted >= units / 3) {
                disarmed = true;
                incident.begin();
                landed = true;
                progress.printf("%s, with %d of %d units accepted%n", fault.label(), accepted, units);
            }
        } catch (RuntimeException e) {
            disarmed = true;
            misfire = e;
        }
    }

    /** Whether the stock has run out once, which ends the measuring of gaps. */
    public boolean soldOut() {
        return purchases.soldOut();
    }

    /** Call this after the rush. It fails if the fault has not happened by then. */
    public void awaitRepair() throws InterruptedException {
        if (!disarm()) {
            throw new Failure(fault.label() + " did not land: "
                    + (misfire == null ? "fewer than a third of the units were accepted" : misfire.getMessage()));
        }
        try {
            times = incident.over().get();
        } catch (ExecutionException e) {
            throw new Failure("the stack was not repaired after " + fault.label() + ": " + e.getMessage(), e);
        }
    }

    public Allowances allowances(Instant now) {
        long nanos = System.nanoTime();
        return new Allowances(
                fault == Fault.REDIS_FAILOVER ? purchases.sentBeforeFault() : 0,
                fault.stopsExpiry()
                        ? new Allowances.Outage(
                                now.plusNanos(times().landed() - nanos), now.plusNanos(times().whole() - nanos))
                        : null,
                true);
    }

    public Recovery recovery(Timeline timeline, boolean backAtGate) {
        double faultAt = timeline.secondsAt(times().landed());
        OptionalLong gap = purchases.longestGapNanos();
        long withoutRedis = fault.leavesMysqlAlone() ? purchases.acceptedSinceFault(times().repairBegan()) : 0;
        Double drained =
                purchases.soldOut() ? timeline.drainedAfter(timeline.secondsAt(purchases.lastAccepted())) : null;

        List<String> problems = new ArrayList<>();
        if (purchases.acceptedBeforeFault() >= units) {
            problems.add("the fault came too late: no units were left");
        } else if (gap.isEmpty()) {
            problems.add("no purchase was accepted after the fault");
        } else if (fault.leavesMysqlAlone() && withoutRedis == 0) {
            problems.add("nothing was sold from MySQL while Redis was away");
        }
        if (!backAtGate) {
            problems.add("the sale did not return to the gate");
        }
        return new Recovery(
                fault,
                faultAt,
                purchases.acceptedBeforeFault(),
                gap.isPresent() ? gap.getAsLong() / 1e9 : null,
                drained == null ? null : drained - faultAt,
                timeline.secondsAt(times().whole()) - faultAt,
                withoutRedis,
                List.copyOf(problems));
    }

    @Override
    public void close() {
        if (times != null || closed) {
            return;
        }
        closed = true;
        // Ctrl-C arrives as an interrupt, which would cut the repair short.
        boolean interrupted = Thread.interrupted();
        progress.println("Making the stack whole again");
        incident.hurry();
        Incident.Times repaired =
                disarm() ? incident.over().exceptionally(failure -> null).join() : null;
        if (repaired == null) {
            sabotage.repair();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether the fault has landed. */
    private synchronized boolean disarm() {
        disarmed = true;
        return landed;
    }

    private Incident.Times times() {
        if (times == null) {
            throw new IllegalStateException("the repair has not been awaited");
        }
        return times;
    }
}
