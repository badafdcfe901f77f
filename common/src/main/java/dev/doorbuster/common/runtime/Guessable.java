package dev.doorbuster.common.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognises a secret that was typed only to be long enough. It does not measure strength: a famous quotation passes.
 */
final class Guessable {
    private static final String BASE64_PREFIX = "whsec_";
    private static final int MIN_DIFFERENT_BYTES = 7;
    private static final int MIN_UNPREDICTABLE_BYTES = 16;

    private static final Pattern PLACEHOLDER = Pattern.compile("(?i)changeme|replaceme|placeholder|qwertyuiop"
            + "|(?<![a-z])(change|replace)[ ._-]?(me|this|it|in[ ._-]?prod(uction)?)(?![a-z])"
            + "|(?<![a-z])your[ ._-]?([a-z0-9]+[._-]){0,2}secret|secret[._-]?(key[._-]?)?(goes[._-]?)?here"
            + "|not[ ._-]?(for|use[ ._-]?in)[ ._-]?prod");

    private Guessable() {}

    static boolean is(String secret) {
        // One character for each byte.
        String bytes = new String(key(secret), ISO_8859_1);
        return PLACEHOLDER.matcher(secret).find()
                || PLACEHOLDER.matcher(bytes).find()
                || bytes.chars().distinct().count() < MIN_DIFFERENT_BYTES
                || IntStream.range(0, bytes.length())
                                .filter(i -> !isPredictable(bytes, i))
                                .count()
                        < MIN_UNPREDICTABLE_BYTES;
    }

    private static byte[] key(String secret) {
        try {
            return secret.startsWith(BASE64_PREFIX)
                    ? Base64.getDecoder().decode(secret.substring(BASE64_PREFIX.length()))
                    : secret.getBytes(UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return secret.getBytes(UTF_8);
        }
    }

    /** Whether the byte continues a run, such as aaa, abc or 321, or ends three bytes that have occurred before. */
    private static boolean isPredictable(String bytes, int i) {
        if (i < 2) {
            return false;
        }
        int step = bytes.charAt(i) - bytes.charAt(i - 1);
        return (Math.abs(step) <= 1 && step == bytes.charAt(i - 1) - bytes.charAt(i - 2))
                || bytes.indexOf(bytes.substring(i - 2, i + 1)) < i - 2;
    }
}
