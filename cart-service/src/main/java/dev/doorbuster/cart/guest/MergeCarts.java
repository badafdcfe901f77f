package dev.doorbuster.cart.guest;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.Once;
import dev.doorbuster.common.problem.ProblemException;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Moves a guest's cart into an account's. The two may be on different Redis nodes, so this takes three steps, each safe
 * to repeat: freeze the guest's cart, add that version to the account's cart once, and empty the guest's cart.
 */
@Component
record MergeCarts(Carts carts) {
    Cart merge(String guest, String account) {
        Cart frozen = carts.change(guest, cart -> freeze(cart, account));
        // If a merge into another account was cut short, we finish that one, and nothing is left for this account.
        String into = frozen.mergingInto();
        if (into != null) {
            addOnce(frozen, into);
            carts.change(guest, cart -> cart.version() == frozen.version() ? emptied(cart) : cart);
        }
        return carts.read(account);
    }

    private Cart freeze(Cart guest, String account) {
        if (guest.mergingInto() != null || guest.equals(emptied(guest))) {
            return guest;
        }
        try {
            // We try the sum first, so that a merge which exceeds a limit does not even change the version.
            carts.read(account).plus(guest);
        } catch (ProblemException overLimit) {
            // A new version means that another request has merged it meanwhile. Our write then fails, and is retried.
            if (carts.read(guest.owner()).version() == guest.version()) {
                throw overLimit;
            }
        }
        return guest.frozenFor(account);
    }

    private void addOnce(Cart frozen, String account) {
        try {
            carts.change(
                    account,
                    Once.of("merge " + frozen.owner() + " " + frozen.version(), ""),
                    cart -> cart.plus(frozen));
        } catch (ProblemException refused) {
            // Only a 400 is final. After a 503, another request may still add this version, so it stays frozen.
            if (refused.problem().status() == 400) {
                carts.change(frozen.owner(), cart -> cart.version() == frozen.version() ? cart.frozenFor(null) : cart);
            }
            throw refused;
        }
    }

    private static Cart emptied(Cart guest) {
        return new Cart(guest.owner(), guest.version(), 0, List.of(), List.of(), null);
    }
}
