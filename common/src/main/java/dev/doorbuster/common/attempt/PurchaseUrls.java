package dev.doorbuster.common.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.identity.Access;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Function;

/** Signs and checks the last segment of a purchase URL, {@code <expiry in ms>.<HMAC of sale, expiry and buyer>}. */
public final class PurchaseUrls {
    private static final Duration LIFE = Duration.ofMinutes(10);
    private static final int SIGNATURE_BYTES = 18;

    private final Function<String, byte[]> hmac;

    /** {@code hmac} is HMAC-SHA256 of a text's UTF-8 under {@code DOORBUSTER_ENTRY_SECRET}. */
    public PurchaseUrls(Function<String, byte[]> hmac) {
        this.hmac = hmac;
    }

    public enum Check {
        VALID,
        EXPIRED,
        FORGED
    }

    /** The answer to an entry that is granted. */
    public Answer issue(String saleId, String buyerId, long nowMs) {
        long expiresMs = nowMs + LIFE.toMillis();
        String entry = sign(saleId, buyerId, Long.toString(expiresMs));
        return Answer.of(
                200, new Issued(Access.SALE + saleId + "/purchases/" + entry, Instant.ofEpochMilli(expiresMs)));
    }

    public Check check(String entry, String saleId, String buyerId, long nowMs) {
        String expiry = entry.substring(0, Math.max(0, entry.indexOf('.')));
        if (!MessageDigest.isEqual(sign(saleId, buyerId, expiry).getBytes(UTF_8), entry.getBytes(UTF_8))) {
            return Check.FORGED;
        }
        return nowMs < Long.parseLong(expiry) ? Check.VALID : Check.EXPIRED;
    }

    private record Issued(String purchaseUrl, Instant expiresAt) {}

    private String sign(String saleId, String buyerId, String expiry) {
        // A sale's id has a fixed length and the expiry has no dot, so the parts cannot run into each other.
        byte[] signature = hmac.apply(saleId + expiry + "." + buyerId);
        return expiry + "." + Base64.getUrlEncoder().encodeToString(Arrays.copyOf(signature, SIGNATURE_BYTES));
    }
}
