package dev.doorbuster.cart.guest;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Trimmed;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.Once;
import dev.doorbuster.common.problem.ProblemException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Moves a guest's cart into an account's. The two may be on different Redis nodes, so this takes three steps, each safe
 * to repeat: freeze the guest's cart, add that version to the account's cart once, and empty the guest's cart.
 */
@Component
record MergeCarts(Carts carts) {
    record Merged(Cart cart, @Nullable Trimmed trimmed) {}

    /** @param trim whether to leave out what does not fit, rather than refuse the merge */
    Merged merge(String guest, String account, boolean trim) {
        Cart frozen = carts.change(guest, cart -> freeze(cart, account, trim));
        // If a merge into another account was cut short, we finish that one, and nothing is left for this account.
        String into = frozen.mergingInto();
        Trimmed trimmed = null;
        if (into != null) {
            trimmed = addOnce(frozen, into, trim);
            carts.change(guest, cart -> cart.version() == frozen.version() ? emptied(cart) : cart);
        }
        return new Merged(carts.read(account), account.equals(into) ? trimmed : null);
    }

    private Cart freeze(Cart guest, String account, boolean trim) {
        if (guest.mergingInto() != null || guest.equals(emptied(guest))) {
            return guest;
        }
        try {
            // We try the sum first, so that a merge which exceeds a limit does not even change the version.
            sum(carts.read(account), guest, trim);
        } catch (ProblemException overLimit) {
            // A new version means that another request has merged it meanwhile. Our write then fails, and is retried.
            if (carts.read(guest.owner()).version() == guest.version()) {
                throw overLimit;
            }
        }
        return guest.frozenFor(account);
    }

    /** Returns what did not fit. That is null for a repeat, which adds nothing. */
    private @Nullable Trimmed addOnce(Cart frozen, String account, boolean trim) {
        AtomicReference<@Nullable Trimmed> trimmed = new AtomicReference<>();
        try {
            carts.change(account, Once.of("merge " + frozen.owner() + " " + frozen.version(), ""), cart -> {
                Cart merged = sum(cart, frozen, trim);
                trimmed.set(Trimmed.of(cart, frozen, merged));
                return merged;
            });
            return trimmed.get();
        } catch (ProblemException refused) {
            // Only a 400 is final. After a 503, another request may still add this version, so it stays frozen.
            if (refused.problem().status() == 400) {
                carts.change(frozen.owner(), cart -> cart.version() == frozen.version() ? cart.frozenFor(null) : cart);
            }
            throw refused;
        }
    }

    private static Cart sum(Cart account, Cart guest, boolean trim) {
        return trim ? account.plusWhatFits(guest) : account.plus(guest);
    }

    private static Cart emptied(Cart guest) {
        return new Cart(guest.owner(), guest.version(), 0, List.of(), List.of(), null);
    }
}
