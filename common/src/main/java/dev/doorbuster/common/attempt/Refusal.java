package dev.doorbuster.common.attempt;

import dev.doorbuster.common.problem.Problem;

/** The reasons for which an attempt is refused. The gate's scripts return these names. */
@SuppressWarnings("ImmutableEnumChecker") // Problem and Answer are records of strings and numbers.
public enum Refusal {
    NOT_STARTED(Problem.conflict("NOT_STARTED", "The sale has not started.")),
    PAUSED(Problem.conflict("PAUSED", "The sale is paused.")),
    ENDED(Problem.conflict("ENDED", "The sale has ended.")),
    SOLD_OUT(Problem.conflict("SOLD_OUT", "Sold out. Unpaid units may come back.")),
    NOT_ENOUGH_LEFT(Problem.conflict("NOT_ENOUGH_LEFT", "Fewer units are left than were asked for.")),
    LIMIT_REACHED(Problem.conflict("LIMIT_REACHED", "This would exceed the sale's limit per buyer.")),
    INVALID_ENTRY(new Problem(
            403, "INVALID_ENTRY", "The purchase URL has expired or is not this buyer's. Ask for a new entry.", 0)),
    UNKNOWN_SKU(Problem.invalid("sku is not an item of this sale")),
    SKU_REQUIRED(Problem.invalid("sku is required, since this sale has several items")),
    MISMATCH(Problem.idempotencyMismatch()),
    BACKLOG_FULL(Problem.overloaded("Too many orders are waiting to be stored.")),
    RECOVERING(new Problem(503, "UNAVAILABLE", "The sale is recovering from a fault. Repeat the same request.", 1)),
    NO_SALE(Problem.notFound("sale")),
    HOUSEHOLD_LIMIT_REACHED(
            Problem.conflict("HOUSEHOLD_LIMIT_REACHED", "This would exceed the sale's limit per household.")),
    BLOCKED(new Problem(403, "BLOCKED", "The shop has barred this account or address from its sales.", 0));

    private final Problem problem;
    private final Answer answer;

    Refusal(Problem problem) {
        this.problem = problem;
        this.answer = Answer.of(problem);
    }

    public Problem problem() {
        return problem;
    }

    public Answer answer() {
        return answer;
    }
}
