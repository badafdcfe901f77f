package dev.doorbuster.common.identity;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Checks HS256 signatures under one key. Nimbus's verifier looks the algorithm up and prepares the key again for each
 * token, which took an eighth of a sold-out answer's time.
 */
final class SecretSignature {
    private final Mac keyed;

    SecretSignature(byte[] key) {
        try {
            keyed = Mac.getInstance("HmacSHA256");
            keyed.init(new SecretKeySpec(key, "HmacSHA256"));
            // This hashes the key's first block, so that no copy has to.
            keyed.update(new byte[0]);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HmacSHA256", e);
        }
    }

    /** A header that marks an extension as critical is refused, since none is understood here. */
    boolean isOn(Token token, JWSHeader header) {
        return JWSAlgorithm.HS256.equals(header.getAlgorithm())
                && header.getCriticalParams() == null
                && MessageDigest.isEqual(token.signature(), copy().doFinal(token.signedPart()));
    }

    private Mac copy() {
        try {
            return (Mac) keyed.clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("The JDK's own HmacSHA256 can be copied", e);
        }
    }
}
