package dev.doorbuster.common.attempt;

import dev.doorbuster.common.problem.Problem;
import java.util.List;

/** Concurrent attempts on one sale. The reply is an array with one {@link Answer} each, in the same order. */
public record AttemptBatch(String saleId, List<Attempt> attempts) {
    public static final String PATH = "/internal/attempts";
    public static final int MAX_ATTEMPTS = 256;
    /** Room for a full batch with the longest headers that the gateway accepts. */
    public static final int MAX_BYTES = MAX_ATTEMPTS * 16 * 1024;

    public AttemptBatch {
        if (saleId == null || attempts == null || attempts.size() > MAX_ATTEMPTS || attempts.contains(null)) {
            throw Problem.invalid("A batch needs a saleId and at most " + MAX_ATTEMPTS + " attempts.")
                    .raise();
        }
    }
}
