package dev.doorbuster.cart.guest;

import com.nimbusds.jose.JOSEException;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.GuestTokens;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.runtime.Keyring;
import dev.doorbuster.common.web.Responses;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
record GuestRoutes(Keyring keyring, TokenVerifier tokens, MergeCarts merge, ShowCart show, Clock clock) {
    record Merge(@NotNull String guestToken, @Nullable Boolean trim) {}

    /** Stores nothing: a guest's cart begins with its first line. */
    @PostMapping("/api/v1/guest-tokens")
    ResponseEntity<byte[]> issue() throws JOSEException {
        GuestTokens guestTokens = new GuestTokens(keyring.current().jwtSecret());
        return Responses.of(Answer.of(201, guestTokens.issue(clock.instant())));
    }

    @PostMapping(Access.CART + "/merge")
    CartView merge(Caller buyer, @Valid @RequestBody Merge request) {
        MergeCarts.Merged merged = merge.merge(
                Owner.of(guest(request.guestToken())), Owner.of(buyer), Boolean.TRUE.equals(request.trim()));
        return show.of(buyer, merged.cart()).withTrimmed(merged.trimmed());
    }

    /** A bad guest token is a 400, because a 401 would tell the client that the buyer's own token is bad. */
    private Caller guest(String token) {
        Caller guest;
        try {
            guest = tokens.identify("Bearer " + token);
        } catch (ProblemException refused) {
            throw Problem.invalid(
                            "guestToken is not valid. " + refused.problem().detail())
                    .raise();
        }
        if (!guest.guest()) {
            throw Problem.invalid("guestToken must come from POST /guest-tokens")
                    .raise();
        }
        return guest;
    }
}
