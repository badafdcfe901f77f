package dev.doorbuster.common.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import dev.doorbuster.common.problem.ProblemException;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Turns an {@code Authorization} header into a {@link Caller}, or raises a 401 that says why not, or a 503 if the login
 * provider's key cannot be had. HS256 is checked against the shop's secret alone, RS256 and ES256 against the
 * provider's keys alone.
 */
@Component
@EnableConfigurationProperties({IdentitySettings.class, ProviderSettings.class})
public class TokenVerifier {
    private final KnownHeaders headers = new KnownHeaders();
    private final SecretSignature shops;
    private final SecretSignature guests;
    private final @Nullable ProviderTokens provider;
    private final Clock clock;

    /** Without a login provider. */
    public TokenVerifier(IdentitySettings settings, Clock clock) throws JOSEException {
        this(settings, ProviderSettings.NONE, clock);
    }

    @Autowired
    TokenVerifier(IdentitySettings settings, ProviderSettings provider, Clock clock) throws JOSEException {
        this.shops = new SecretSignature(settings.jwtSecret().getBytes(UTF_8));
        this.guests = new GuestTokens(settings).signature();
        this.provider = provider.jwksUrl().isEmpty() ? null : new ProviderTokens(provider, clock);
        this.clock = clock;
    }

    /** As {@link #identify}, but a guest gets a 403. */
    public Caller verify(@Nullable String authorization) {
        Caller caller = identify(authorization);
        Access.SIGNED_IN.check(caller);
        return caller;
    }

    /** May wait up to 3 s for a key that is new, except on an event loop: see {@link #readyFor}. */
    public Caller identify(@Nullable String authorization) {
        Token token = Token.in(authorization);
        JWSHeader header = headers.of(token);
        Caller caller = provider != null && ProviderTokens.signsWith(header)
                ? provider.identify(token, header)
                : bySecret(token, header);
        headers.remember(token, header);
        return caller;
    }

    /** All claims of a token that {@link #identify} accepts. They are parsed anew for each call. */
    public JsonNode claims(@Nullable String authorization) {
        identify(authorization);
        return Token.in(authorization).claims();
    }

    /** Completes, never exceptionally, when {@link #identify} need not wait. Nearly always it is complete already. */
    public CompletableFuture<Void> readyFor(@Nullable String authorization) {
        if (provider == null || authorization == null) {
            return ProviderKeys.NO_WAIT;
        }
        try {
            JWSHeader header = headers.of(Token.in(authorization));
            return ProviderTokens.signsWith(header) ? provider.keys().readyFor(header) : ProviderKeys.NO_WAIT;
        } catch (ProblemException malformed) {
            return ProviderKeys.NO_WAIT;
        }
    }

    /** Fetches the keys at the start and then regularly, so that a key which the provider has removed stops working. */
    @Scheduled(fixedDelay = 60, timeUnit = TimeUnit.SECONDS)
    void refreshKeys() {
        if (provider != null) {
            provider.keys().refresh().join();
        }
    }

    private Caller bySecret(Token token, JWSHeader header) {
        boolean guest = token.hasHeader(GuestTokens.ENCODED_HEADER);
        if (!(guest ? guests : shops).isOn(token, header)) {
            throw Token.refusal("The token is not signed with this shop's key (HS256)"
                    + (provider == null ? "." : " or its login provider's (RS256, ES256)."));
        }
        JsonNode claims = token.claims();
        return Claims.callerOf(claims, claims.path("roles"), guest, clock.millis() / 1000.0);
    }
}
