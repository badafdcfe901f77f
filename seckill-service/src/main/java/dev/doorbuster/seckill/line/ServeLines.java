package dev.doorbuster.seckill.line;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.ErasedBuyers;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.DecideAsks;
import dev.doorbuster.seckill.rules.BlockedBuyers;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Gives units to the first in line. Their claims go through the gate and the ledger like anyone's, so all limits hold,
 * also without Redis. A ticket's order has a fixed id, so a round that fails half way can simply be repeated.
 */
@Component
public class ServeLines {
    private static final int BATCH = 500;
    /** A fast queue, or a sale whose row is locked, keeps one thread busy. The other sales must not wait for it. */
    private static final int SALES_AT_ONCE = 4;
    /** These refusals end a ticket's wait. After any other, it keeps its place. */
    private static final Set<Refusal> FINAL = Set.of(Refusal.LIMIT_REACHED, Refusal.HOUSEHOLD_LIMIT_REACHED);

    private final Transactions transactions;
    private final SaleTable sales;
    private final PlaceTable places;
    private final Lines lines;
    private final UnitsLeft unitsLeft;
    private final DecideAsks gate;
    private final OrderIntake intake;
    private final BlockedBuyers blocked;
    private final QueueTable queues;
    private final RunningSales running;
    private final Clock clock;
    private final SaleJobs jobs;

    ServeLines(
            Transactions transactions,
            SaleTable sales,
            PlaceTable places,
            Lines lines,
            UnitsLeft unitsLeft,
            DecideAsks gate,
            OrderIntake intake,
            BlockedBuyers blocked,
            QueueTable queues,
            RunningSales running,
            Clock clock,
            JobThreads threads) {
        this.transactions = transactions;
        this.sales = sales;
        this.places = places;
        this.lines = lines;
        this.unitsLeft = unitsLeft;
        this.gate = gate;
        this.intake = intake;
        this.blocked = blocked;
        this.queues = queues;
        this.running = running;
        this.clock = clock;
        this.jobs = threads.create(ServeLines.class, SALES_AT_ONCE, 200);
    }

    private enum Round {
        SOME_SERVED,
        NOBODY_FITS,
        TRY_LATER
    }

    /** Units come back only with a new version of the sale. */
    @EventListener
    void wake(RunningSales.View view) {
        view.running().stream()
                .filter(sale -> !sale.lined().isEmpty() && !sale.isOver())
                .forEach(sale -> jobs.submitIfChanged(sale.id(), sale.version(), () -> serve(sale.id())));
    }

    /** Returns true once everyone for whom there are units has an order. */
    public boolean serve(String saleId) {
        Pace pace = paceOf(sales.get(saleId));
        if (pace != null && pace.turnsDue(clock.millis()) == 0) {
            wakeAtNextTurn(pace);
            return false;
        }
        Round round;
        do {
            // Most changes bring no unit back, and cost no lock.
            round = left(saleId).isEmpty()
                    ? Round.NOBODY_FITS
                    : transactions.call(() -> serveBatch(sales.lock(saleId)));
        } while (round == Round.SOME_SERVED && !Thread.currentThread().isInterrupted());
        if (round != Round.NOBODY_FITS) {
            return false;
        }
        // After a crash, a ticket may wait although it has its order. While there are units for it, a round finds that
        // out.
        lines.endThoseWithOrders(saleId, BATCH);
        return true;
    }

    private Map<String, Long> left(String saleId) {
        Map<String, Long> left = new HashMap<>(unitsLeft.of(saleId));
        left.values().removeIf(units -> units == 0);
        return left;
    }

    private Round serveBatch(Sale sale) {
        long nowMs = clock.millis();
        Pace pace = paceOf(sale);
        int turns = pace == null ? BATCH : Math.min(BATCH, pace.turnsDue(nowMs));
        if (sale.phase() != Sale.Phase.ACTIVE || turns == 0) {
            return Round.TRY_LATER;
        }
        Map<String, Long> left = left(sale.id());
        List<Place> next = left.isEmpty() ? List.of() : places.next(sale.id(), left, turns);
        if (next.isEmpty()) {
            return Round.NOBODY_FITS;
        }
        Map<String, List<Place>> ended = decide(sale.id(), next, left, nowMs);
        List<Claim> claims = ended.getOrDefault(Place.SERVED, List.of()).stream()
                .map(place -> new Claim(place.orderId(), place.buyerId(), place.sku(), place.quantity(), nowMs))
                .toList();
        if (!claims.isEmpty()) {
            intake.store(sale.id(), claims);
        }
        lines.end(sale.id(), ended);
        if (pace != null) {
            Pace after = pace.after(claims.size(), nowMs);
            queues.setNextTurn(sale.id(), after.nextTurnUs());
            if (after.turnsDue(nowMs) == 0) {
                wakeAtNextTurn(after);
                return Round.TRY_LATER;
            }
        }
        return ended.isEmpty() ? Round.TRY_LATER : Round.SOME_SERVED;
    }

    /** Returns null if the sale is no queue. No turn is due in a queue until its early tickets have been ranked. */
    private @Nullable Pace paceOf(Sale sale) {
        Integer ordersPerSecond = Rules.of(sale).ordersPerSecond();
        return ordersPerSecond == null
                ? null
                : new Pace(
                        ordersPerSecond,
                        Objects.requireNonNullElse(queues.get(sale.id()).nextTurnUs(), Long.MAX_VALUE));
    }

    private void wakeAtNextTurn(Pace pace) {
        running.wakeJobsAt(pace.nextTurnUs() / 1000 + 1);
    }

    /** The places whose wait is over, by their new state. */
    private Map<String, List<Place>> decide(String saleId, List<Place> next, Map<String, Long> left, long nowMs) {
        List<Place> asking = new ArrayList<>();
        List<Place> barred = new ArrayList<>();
        List<Place> erased = new ArrayList<>();
        // We stop at the first ticket that may not fit. If one before it is refused, the next round gives it the units.
        for (Place place : next) {
            if (left.getOrDefault(place.sku(), 0L) < place.quantity()) {
                break;
            }
            if (ErasedBuyers.isAnonymous(place.buyerId())) {
                erased.add(place);
            } else if (blocked.includes(place.buyerId())) {
                barred.add(place);
            } else {
                asking.add(place);
                left.merge(place.sku(), (long) -place.quantity(), Long::sum);
            }
        }
        List<Verdict> verdicts = gate.ask(
                saleId,
                asking.stream()
                        .map(place ->
                                new Ask(Ask.Kind.TURN, place.orderId(), place.buyerId(), place.sku(), place.quantity()))
                        .toList(),
                nowMs);

        Map<String, List<Place>> ended = new HashMap<>(Map.of(Refusal.BLOCKED.name(), barred, Place.ERASED, erased));
        for (int i = 0; i < asking.size(); i++) {
            Refusal refusal = verdicts.get(i).refusal();
            if (refusal == null || FINAL.contains(refusal)) {
                ended.computeIfAbsent(refusal == null ? Place.SERVED : refusal.name(), state -> new ArrayList<>())
                        .add(asking.get(i));
            }
        }
        ended.values().removeIf(List::isEmpty);
        return ended;
    }
}
