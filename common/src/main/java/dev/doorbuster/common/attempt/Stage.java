package dev.doorbuster.common.attempt;

import org.jspecify.annotations.Nullable;

/** Why an attempt was refused. The gateways count these in Redis, and the seckill service stores the sums. */
public enum Stage {
    LIMITED,
    SHED,
    CHALLENGED,
    INELIGIBLE,
    TOO_EARLY,
    TOO_LATE,
    OVER_LIMIT;

    /** A hash of the counts that are not yet stored, by {@code "<sale> <stage>"}. */
    public static final String COUNTS = "doorbuster:refusals";

    private static final String CODE = "\"code\":\"";

    /** Null for a success, and for a request that was wrong in itself. */
    public static @Nullable Stage of(Answer answer) {
        return switch (answer.status()) {
            case 429 -> LIMITED;
            case 503 -> SHED;
            case 403, 409 -> ofCode(answer.json());
            default -> null;
        };
    }

    private static @Nullable Stage ofCode(String problem) {
        int start = problem.indexOf(CODE) + CODE.length();
        return switch (problem.substring(start, problem.indexOf('"', start))) {
            case "SOLD_OUT", "NOT_ENOUGH_LEFT", "ENDED", "LINE_FULL" -> TOO_LATE;
            case "NOT_STARTED", "PAUSED" -> TOO_EARLY;
            case "PROOF_REQUIRED", "INVALID_PROOF" -> CHALLENGED;
            case "NOT_ELIGIBLE", "BLOCKED" -> INELIGIBLE;
            case "LIMIT_REACHED", "HOUSEHOLD_LIMIT_REACHED" -> OVER_LIMIT;
            default -> null;
        };
    }
}
