package dev.doorbuster.common.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Checks a secret's length. Bean Validation is not used, because its failure would print the secret. */
public final class Secrets {
    private static final int MIN_BYTES = 32;

    private Secrets() {}

    public static void requireStrong(String variable, String secret) {
        if (secret.getBytes(UTF_8).length < MIN_BYTES) {
            throw new IllegalArgumentException("Set " + variable + " to a secret of at least " + MIN_BYTES + " bytes.");
        }
    }
}
