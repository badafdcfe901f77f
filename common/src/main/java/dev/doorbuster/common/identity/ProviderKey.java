package dev.doorbuster.common.identity;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyOperation;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import java.text.ParseException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A published key. Its type fixes the one algorithm that it verifies, whatever a token's header says. */
record ProviderKey(@Nullable String id, JWSAlgorithm algorithm, JWSVerifier verifier, String thumbprint) {
    private static final int FEWEST_RSA_BITS = 2048;

    /** Reads the keys one by one, because Nimbus's {@code JWKSet} refuses a whole set for one broken key. */
    static List<ProviderKey> allIn(String keySet) {
        JsonNode keys = JsonMapper.shared().readTree(keySet).path("keys");
        if (!keys.isArray()) {
            throw new IllegalStateException("The answer has no array \"keys\". Is the URL the provider's jwks_uri?");
        }
        return keys.valueStream().flatMap(key -> parse(key.toString()).stream()).toList();
    }

    /** Empty for a key that is unreadable, weak or meant for something else. */
    private static Optional<ProviderKey> parse(String json) {
        try {
            JWK key = JWK.parse(json);
            if (key instanceof RSAKey rsa && rsa.toRSAPublicKey().getModulus().bitLength() >= FEWEST_RSA_BITS) {
                return of(key, JWSAlgorithm.RS256, new RSASSAVerifier(rsa));
            }
            if (key instanceof ECKey ec && ec.getCurve().equals(Curve.P_256)) {
                return of(key, JWSAlgorithm.ES256, new ECDSAVerifier(ec));
            }
            return Optional.empty();
        } catch (ParseException | JOSEException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private static Optional<ProviderKey> of(JWK key, JWSAlgorithm algorithm, JWSVerifier verifier)
            throws JOSEException {
        boolean verifies = (key.getKeyUse() == null || key.getKeyUse().equals(KeyUse.SIGNATURE))
                && (key.getKeyOperations() == null || key.getKeyOperations().contains(KeyOperation.VERIFY))
                && (key.getAlgorithm() == null || key.getAlgorithm().getName().equals(algorithm.getName()));
        String thumbprint = key.computeThumbprint().toString();
        return verifies
                ? Optional.of(new ProviderKey(key.getKeyID(), algorithm, verifier, thumbprint))
                : Optional.empty();
    }
}
