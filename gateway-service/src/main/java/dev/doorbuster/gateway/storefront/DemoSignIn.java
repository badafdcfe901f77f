package dev.doorbuster.gateway.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.runtime.Keyring;
import dev.doorbuster.common.web.Responses;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Replaces the shop's login in a demo that has none. It gives anyone a token for any name, also as an admin. */
@RestController
@ConditionalOnBooleanProperty("doorbuster.demo")
@ConditionalOnExpression("environment.getProperty('doorbuster.jwks-url', '') == ''")
record DemoSignIn(Keyring keyring, Clock clock) {
    private static final Duration LIFE = Duration.ofDays(1);
    private static final int LONGEST_NAME = 128;
    private static final Pattern MEMBER = Pattern.compile("(?i)(?<![a-z])member(?![a-z])");

    record Wanted(@Nullable String name, @Nullable Boolean admin) {}

    record Issued(String token, Instant expiresAt) {}

    /** A form on another site cannot send JSON. */
    @PostMapping(path = "/api/v1/demo/tokens", consumes = MediaType.APPLICATION_JSON_VALUE)
    ResponseEntity<byte[]> signIn(@RequestBody(required = false) byte @Nullable [] body, ServerHttpRequest request)
            throws JOSEException {
        LocalCallers.require(request);
        Wanted wanted = StrictJson.read(Objects.requireNonNullElse(body, new byte[0]), Wanted.class);
        String name = wanted.name();
        if (name == null || name.isBlank() || name.codePointCount(0, name.length()) > LONGEST_NAME) {
            throw Problem.invalid("name must have 1 to " + LONGEST_NAME + " characters")
                    .raise();
        }
        long expiresSeconds = clock.instant().plus(LIFE).getEpochSecond();
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(name)
                        .claim("exp", expiresSeconds)
                        // These let a sale's rules be tried out:
                        // the account is new, its last name is its household, and "Ada Member" is a member.
                        .claim("member", MEMBER.matcher(name).find() ? true : null)
                        .claim("email", emailOf(name))
                        .claim("created_at", clock.instant().getEpochSecond())
                        .claim(
                                "phone_number",
                                name.strip().substring(name.strip().lastIndexOf(' ') + 1))
                        .claim("roles", Objects.equals(wanted.admin(), true) ? List.of("admin") : List.of())
                        .build());
        token.sign(new MACSigner(keyring.current().jwtSecret().getBytes(UTF_8)));
        return Responses.of(Answer.of(201, new Issued(token.serialize(), Instant.ofEpochSecond(expiresSeconds))));
    }

    /** "Ada Lovelace" has ada.lovelace@example.com. A name in another script gets an address made from its hash. */
    private static String emailOf(String name) {
        String words =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip();
        boolean fits = !words.isEmpty() && words.length() <= 64;
        return (fits ? words.replace(' ', '.') : "buyer." + Ids.hash(name).substring(0, 8)) + "@example.com";
    }
}
