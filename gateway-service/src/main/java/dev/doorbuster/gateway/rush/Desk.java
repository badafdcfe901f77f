package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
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

    Desk(
            NoticeBoard board,
            Claimants claimants,
            Batcher<Attempt, Answer> gate,
            Funnel funnel,
            Supplier<Limits> limits,
            Clock clock) {
        this.board = board;
        this.claimants = claimants;
        this.gate = gate;
        this.funnel = funnel;
        this.limits = limits;
        this.clock = clock;
    }

    Mono<Answer> answer(Visit visit, Supplier<Allowance> chargeLimits) {
        Refusal refusal = board.refusalFor(visit.buyer().id());
        return refusal == null
                ? admit(visit, chargeLimits.get())
                : Mono.just(funnel.count(Funnel.Layer.NOTICE, refusal.answer()));
    }

    private Mono<Answer> admit(Visit visit, Allowance allowance) {
        if (allowance.refused()) {
            return Mono.just(funnel.count(Funnel.Layer.RATE_LIMIT, allowance.refusal()));
        }
        long nowMs = clock.millis();
        boolean purchase = visit.path().entry() != null;
        if (shedder.sheds(visit.buyer().id(), purchase, limits.get().shedding(), nowMs)) {
            return unlessWinner(visit, Funnel.Layer.SHEDDING, SHED);
        }
        Budget budget = purchase ? purchases : entries;
        OptionalLong unitsLeft = board.unitsLeft();
        if (unitsLeft.isPresent()
                && !budget.admits(unitsLeft.getAsLong(), limits.get().admission(), nowMs)) {
            return unlessWinner(visit, Funnel.Layer.ADMISSION, NOT_ADMITTED);
        }
        // What is refused takes no unit, so forged or hopeless requests cannot use up the places of real buyers.
        return Mono.defer(visit::read)
                .flatMap(this::ask)
                .doOnError(invalid -> budget.giveBack(nowMs))
                .doOnNext(answer -> {
                    if (answer.status() / 100 == 4) {
                        budget.giveBack(nowMs);
                    }
                });
    }

    private Mono<Answer> unlessWinner(Visit visit, Funnel.Layer layer, Answer refusal) {
        return claimants
                .includes(visit.buyer().id())
                .flatMap(winner -> winner ? visit.read().flatMap(this::ask) : Mono.just(funnel.count(layer, refusal)));
    }

    private Mono<Answer> ask(Attempt attempt) {
        long sentMs = clock.millis();
        shedder.sent();
        return gate.ask(attempt)
                .map(answer -> funnel.count(Funnel.Layer.GATE, answer))
                .doFinally(signal -> shedder.answered(sentMs, clock.millis()));
    }
}
