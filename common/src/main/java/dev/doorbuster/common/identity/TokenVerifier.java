package dev.doorbuster.common.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jose.util.Base64URL;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import java.text.ParseException;
import java.time.Clock;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns an {@code Authorization} header into a {@link Caller}, or raises a 401 that says why not.
 *
 * <p>Nimbus judges header and signature. Its {@code SignedJWT.parse} is not used, because it took 40% of the time of a
 * sold-out answer: an issuer's header is always the same, and Jackson reads the claims much faster.
 */
@Component
@EnableConfigurationProperties(IdentitySettings.class)
public class TokenVerifier {
    private static final String SCHEME = "Bearer ";
    private static final int MAX_SUBJECT_CHARACTERS = 128;
    private static final ObjectReader CLAIMS = JsonMapper.shared().readerFor(JsonNode.class);

    private final JWSVerifier verifier;
    private final JWSVerifier guestVerifier;
    private final Clock clock;
    private volatile KnownHeader lastHeader = new KnownHeader("", new JWSHeader(JWSAlgorithm.HS256));

    private record KnownHeader(String text, JWSHeader parsed) {}

    public TokenVerifier(IdentitySettings settings, Clock clock) throws JOSEException {
        this.verifier = new MACVerifier(settings.jwtSecret().getBytes(UTF_8));
        this.guestVerifier = new GuestTokens(settings).verifier();
        this.clock = clock;
    }

    /** As {@link #identify}, but a guest gets a 403. */
    public Caller verify(@Nullable String authorization) {
        Caller caller = identify(authorization);
        Access.SIGNED_IN.check(caller);
        return caller;
    }

    public Caller identify(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw refusal("Send the header Authorization: Bearer <token>.");
        }
        String token = authorization.substring(SCHEME.length());
        int firstDot = token.indexOf('.');
        int lastDot = token.lastIndexOf('.');
        try {
            if (firstDot < 1 || firstDot == lastDot) {
                throw new ParseException("A signed JWT has three parts", 0);
            }
            String encodedHeader = token.substring(0, firstDot);
            boolean guest = encodedHeader.equals(GuestTokens.ENCODED_HEADER);
            JWSHeader header = guest ? GuestTokens.HEADER : header(encodedHeader);
            byte[] signed = token.substring(0, lastDot).getBytes(UTF_8);
            if (!JWSAlgorithm.HS256.equals(header.getAlgorithm())
                    || !(guest ? guestVerifier : verifier)
                            .verify(header, signed, signature(token.substring(lastDot + 1)))) {
                throw refusal("The token is not signed with this shop's key (HS256).");
            }
            return callerOf(
                    CLAIMS.readTree(Base64.getUrlDecoder().decode(token.substring(firstDot + 1, lastDot))), guest);
        } catch (ParseException | JOSEException | JacksonException | IllegalArgumentException e) {
            throw refusal("The token is not a well-formed signed JWT.");
        }
    }

    /** Nimbus would skip what is not base64url, and so accept a token that is padded to any size. */
    private static Base64URL signature(String text) throws ParseException {
        if (Base64.getUrlDecoder().decode(text).length == 0) {
            throw new ParseException("The signature is empty", 0);
        }
        return new Base64URL(text);
    }

    private JWSHeader header(String text) throws ParseException {
        KnownHeader known = lastHeader;
        if (!known.text().equals(text)) {
            try {
                known = new KnownHeader(text, JWSHeader.parse(new Base64URL(text)));
            } catch (RuntimeException e) {
                // Nimbus throws a NullPointerException for the JSON text null.
                throw new ParseException("The header is no JSON object", 0);
            }
            lastHeader = known;
        }
        return known.parsed();
    }

    private Caller callerOf(JsonNode claims, boolean guest) {
        double nowSeconds = clock.millis() / 1000.0;
        JsonNode expires = claims.path("exp");
        if (!expires.isNumber()) {
            throw refusal("The token has no exp claim.");
        }
        if (nowSeconds >= expires.asDouble(0)) {
            throw refusal("The token has expired.");
        }
        if (claims.hasNonNull("nbf") && nowSeconds < claims.path("nbf").asDouble(Double.MAX_VALUE)) {
            throw refusal("The token is not valid yet (nbf).");
        }
        String subject = claims.path("sub").stringValue("");
        // Half a surrogate pair has no UTF-8 form, so two such buyers would be stored as one.
        if (subject == null
                || subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > MAX_SUBJECT_CHARACTERS
                || !StrictJson.isUnicode(subject)) {
            throw refusal("The token's sub must be text of 1 to " + MAX_SUBJECT_CHARACTERS + " characters.");
        }
        JsonNode roles = claims.path("roles");
        return new Caller(subject, has(roles, "admin"), has(roles, "viewer"), guest);
    }

    private static boolean has(JsonNode roles, String role) {
        return roles.isArray() && roles.valueStream().anyMatch(each -> role.equals(each.stringValue("")));
    }

    private static ProblemException refusal(String detail) {
        return Problem.unauthenticated(detail).raise();
    }
}
