package dev.doorbuster.common.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.util.Base64URL;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.text.ParseException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * The parts of the JWT in an {@code Authorization} header, each read only when asked for. Nothing here is trusted yet.
 *
 * <p>Nimbus parses the header and checks a login provider's signature. Its {@code SignedJWT.parse} is not used, because
 * that took 40% of the time of a sold-out answer.
 */
record Token(String authorization, int firstDot, int secondDot) {
    private static final String SCHEME = "Bearer ";
    private static final ObjectReader CLAIMS = JsonMapper.shared().readerFor(JsonNode.class);

    static Token in(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw refusal("Send the header Authorization: Bearer <token>.");
        }
        int firstDot = authorization.indexOf('.');
        int secondDot = authorization.indexOf('.', firstDot + 1);
        if (firstDot <= SCHEME.length() || secondDot < 0) {
            throw malformed();
        }
        return new Token(authorization, firstDot, secondDot);
    }

    boolean hasHeader(String encoded) {
        return firstDot == SCHEME.length() + encoded.length() && authorization.startsWith(encoded, SCHEME.length());
    }

    String encodedHeader() {
        return authorization.substring(SCHEME.length(), firstDot);
    }

    JWSHeader parseHeader() {
        try {
            return JWSHeader.parse(new Base64URL(encodedHeader()));
        } catch (ParseException | RuntimeException e) {
            // Nimbus throws a NullPointerException for the JSON text null.
            throw malformed();
        }
    }

    boolean isSigned(JWSHeader header, JWSVerifier verifier) {
        // Nimbus would skip what is not base64url, and so accept a token that is padded to any size.
        signature();
        try {
            return verifier.verify(header, signedPart(), new Base64URL(authorization.substring(secondDot + 1)));
        } catch (JOSEException | IllegalArgumentException e) {
            throw malformed();
        }
    }

    byte[] signedPart() {
        return authorization.substring(SCHEME.length(), secondDot).getBytes(UTF_8);
    }

    /** Raises a 401 if it is empty or not base64url. */
    byte[] signature() {
        try {
            byte[] signature = Base64.getUrlDecoder().decode(authorization.substring(secondDot + 1));
            if (signature.length == 0) {
                throw malformed();
            }
            return signature;
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    JsonNode claims() {
        try {
            return CLAIMS.readTree(Base64.getUrlDecoder().decode(authorization.substring(firstDot + 1, secondDot)));
        } catch (JacksonException | IllegalArgumentException e) {
            throw malformed();
        }
    }

    static ProblemException refusal(String detail) {
        return Problem.unauthenticated(detail).raise();
    }

    private static ProblemException malformed() {
        return refusal("The token is not a well-formed signed JWT.");
    }

    /** A token must never reach a log. */
    @Override
    public String toString() {
        return "Token";
    }
}
