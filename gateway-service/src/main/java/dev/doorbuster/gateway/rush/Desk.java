package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.PurchaseUrls;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.gateway.admission.Budget;
import dev.doorbuster.gateway.admission.Claimants;
import dev.doorbuster.gateway.admission.Shedder;
import dev.doorbuster.gateway.batch.Batcher;
import dev.doorbuster.gateway.limits.Limits;
import dev.doorbuster.gateway.notice.NoticeBoard;
import dev.doorbuster.gateway.ratelimit.Allowance;
import java.time.Clock;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The funnel of one sale, cheapest layer first. Each answers what it can. */
final class Desk {
    private static final Answer SHED = Answer.of(Problem.overloaded("The sale is very busy. Try again in a moment."));
    private static final Answer NOT_ADMITTED =
            Answer.of(Problem.overloaded("More buyers are ahead than units are left. Try again in a moment."));

    private final NoticeBoard board;
    private final Claimants claimants;
    private final Batcher<Attempt, Answer> gate;
    private final Funnel funnel;
    private final Supplier<Limits> limits;
    private final Clock clock;
    private final Shedder shedder = new Shedder();
    /** Apart, so that a crowd asking for entries cannot keep out those who have one. */
    private final Budget entries = new Budget();

    private final Budget purchases = new Budget();
    private final Batcher<Attempt, Answer> joins;
    private final @Nullable PurchaseUrls urls;

    Desk(
            NoticeBoard board,
            Claimants claimants,
            Batcher<Attempt, Answer> gate,
            Batcher<Attempt, Answer> joins,
            Funnel funnel,
            Supplier<Limits> limits,
            Clock clock,
            @Nullable PurchaseUrls urls) {
        this.urls = urls;
        this.board = board;
        this.claimants = claimants;
        this.gate = gate;
        this.funnel = funnel;
        this.limits = limits;
        this.clock = clock;
        this.joins = joins;
    }

    Mono<Answer> answer(Visit visit, Supplier<Allowance> chargeLimits) {
        Answer refusal = byNotice(visit);
        if (refusal != null) {
            return end(Funnel.Layer.NOTICE, refusal);
        }
        long nowMs = clock.millis();
        boolean shed = shedder.sheds(
                visit.buyer().id(), isPurchase(visit), limits.get().shedding(), nowMs);
        shedder.arrived(visit::afterThisTurn);
        // Most of an overload ends here, so it costs no more than a sold-out answer: no bucket, and no wait for Redis.
        if (shed && isNewcomer(visit)) {
            return end(Funnel.Layer.SHEDDING, SHED);
        }
        Allowance allowance = chargeLimits.get();
        if (allowance.refused()) {
            return end(Funnel.Layer.RATE_LIMIT, allowance.refusal());
        }
        if (visit.blocked()) {
            return end(Funnel.Layer.BLOCK_LIST, Refusal.BLOCKED.answer());
        }
        return shed ? unlessWinner(visit, Funnel.Layer.SHEDDING, SHED) : admit(visit, nowMs);
    }

    int bytes() {
        return board.bytes();
    }

    private @Nullable Answer byNotice(Visit visit) {
        Refusal refusal = board.refusalFor(visit.buyer().id());
        return refusal == null || (refusal == Refusal.SOLD_OUT && visit.path().waitlist()) ? null : refusal.answer();
    }

    private Mono<Answer> admit(Visit visit, long nowMs) {
        // Joins wait for MySQL, and must not hold up purchases, which do not.
        if (visit.path().waitlist()) {
            return Mono.defer(visit::read).flatMap(joins::ask).map(answer -> funnel.count(Funnel.Layer.GATE, answer));
        }
        Budget budget = isPurchase(visit) ? purchases : entries;
        OptionalLong unitsLeft = board.unitsLeft();
        if (unitsLeft.isPresent()
                && !budget.admits(unitsLeft.getAsLong(), limits.get().admission(), nowMs)) {
            return isNewcomer(visit)
                    ? end(Funnel.Layer.ADMISSION, NOT_ADMITTED)
                    : unlessWinner(visit, Funnel.Layer.ADMISSION, NOT_ADMITTED);
        }
        // While the sale is quiet, the gate is asked, and its answer is exact. An entry promises no unit, so in a crowd
        // the notice is good enough.
        if (urls != null && !isPurchase(visit) && shedder.isBusy() && board.grantsEntry()) {
            return end(
                    Funnel.Layer.NOTICE,
                    urls.issue(visit.path().saleId(), visit.buyer().id(), nowMs));
        }
        // What is refused takes no unit, so forged or hopeless requests cannot use up the places of real buyers.
        return Mono.defer(() -> ask(visit))
                .doOnError(invalid -> budget.giveBack(nowMs))
                .doOnNext(answer -> {
                    if (answer.status() / 100 == 4) {
                        budget.giveBack(nowMs);
                    }
                });
    }

    /** Never a purchase: it may repeat one that has just won through another gateway, which no notice shows yet. */
    private boolean isNewcomer(Visit visit) {
        return !isPurchase(visit) && !board.mayHaveClaim(visit.buyer().id());
    }

    private Mono<Answer> unlessWinner(Visit visit, Funnel.Layer layer, Answer refusal) {
        return claimants
                .includes(visit.buyer().id())
                .flatMap(winner -> winner && !visit.path().waitlist() ? ask(visit) : end(layer, refusal));
    }

    private Mono<Answer> ask(Visit visit) {
        return visit.read().flatMap(attempt -> {
            long sentMs = clock.millis();
            shedder.sent();
            // At the opening, thousands can be waiting here when the last unit goes.
            return gate.ask(attempt, () -> byNotice(visit))
                    .map(answer -> {
                        if (answer.status() == 202 && isPurchase(visit)) {
                            board.won(visit.buyer().id());
                        }
                        return funnel.count(Funnel.Layer.GATE, answer);
                    })
                    .doFinally(signal -> {
                        long nowMs = clock.millis();
                        shedder.answered(sentMs, nowMs);
                        funnel.waitedForGate(nowMs - sentMs);
                    });
        });
    }

    private Mono<Answer> end(Funnel.Layer layer, Answer answer) {
        return Mono.just(funnel.count(layer, answer));
    }

    private static boolean isPurchase(Visit visit) {
        return visit.path().entry() != null;
    }
}
