package dev.doorbuster.common.request;

import dev.doorbuster.common.problem.Problem;
import org.jspecify.annotations.Nullable;

public record IdempotencyKey(String value) {
    public static final String HEADER = "Idempotency-Key";
    private static final int MAX_LENGTH = 128;

    public IdempotencyKey {
        if (value.isEmpty() || value.length() > MAX_LENGTH) {
            throw Problem.invalid("The header " + HEADER + " is required, with 1 to " + MAX_LENGTH + " characters.")
                    .raise();
        }
    }

    /** A key means the same bare or in double quotes. */
    public static IdempotencyKey fromHeader(@Nullable String header) {
        String key = header == null ? "" : header;
        boolean quoted = key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"");
        return new IdempotencyKey(quoted ? key.substring(1, key.length() - 1) : key);
    }
}
