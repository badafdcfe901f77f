package dev.doorbuster.common.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import java.text.ParseException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Turns an {@code Authorization} header into a {@link Caller}, or raises a 401 that says why not. */
@Component
@EnableConfigurationProperties(IdentitySettings.class)
public class TokenVerifier {
    private static final String SCHEME = "Bearer ";
    private static final int MAX_SUBJECT_CHARACTERS = 128;

    private final JWSVerifier verifier;
    private final Clock clock;

    public TokenVerifier(IdentitySettings settings, Clock clock) throws JOSEException {
        this.verifier = new MACVerifier(settings.jwtSecret().getBytes(UTF_8));
        this.clock = clock;
    }

    public Caller verify(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw refusal("Send the header Authorization: Bearer <token>.");
        }
        try {
            SignedJWT jwt = SignedJWT.parse(authorization.substring(SCHEME.length()));
            if (!JWSAlgorithm.HS256.equals(jwt.getHeader().getAlgorithm()) || !jwt.verify(verifier)) {
                throw refusal("The token is not signed with this shop's key (HS256).");
            }
            return callerOf(jwt.getJWTClaimsSet());
        } catch (ParseException | JOSEException e) {
            throw refusal("The token is not a well-formed signed JWT.");
        }
    }

    private Caller callerOf(JWTClaimsSet claims) {
        Instant now = clock.instant();
        if (claims.getExpirationTime() == null) {
            throw refusal("The token has no exp claim.");
        }
        if (!now.isBefore(claims.getExpirationTime().toInstant())) {
            throw refusal("The token has expired.");
        }
        if (claims.getNotBeforeTime() != null
                && now.isBefore(claims.getNotBeforeTime().toInstant())) {
            throw refusal("The token is not valid yet (nbf).");
        }
        String subject = claims.getSubject();
        // Half a surrogate pair has no UTF-8 form, so two such buyers would be stored as one.
        if (subject == null
                || subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > MAX_SUBJECT_CHARACTERS
                || !StrictJson.isUnicode(subject)) {
            throw refusal("The token's sub must be text of 1 to " + MAX_SUBJECT_CHARACTERS + " characters.");
        }
        List<?> roles = claims.getClaim("roles") instanceof List<?> list ? list : List.of();
        return new Caller(subject, roles.contains("admin"), roles.contains("viewer"));
    }

    private static ProblemException refusal(String detail) {
        return Problem.unauthenticated(detail).raise();
    }
}
