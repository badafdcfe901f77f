package dev.doorbuster.common.problem;

/** Carries a {@link Problem} to the HTTP layer, rolling back any transaction on the way. It has no stack trace. */
public final class ProblemException extends RuntimeException {
    private final transient Problem problem;

    ProblemException(Problem problem) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
