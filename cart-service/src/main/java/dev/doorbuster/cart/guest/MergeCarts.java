package dev.doorbuster.cart.guest;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.Once;
import dev.doorbuster.common.problem.ProblemException;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * The two carts may be on different Redis nodes, so a merge has three steps, each of which can be repeated: freeze the
 * guest's cart, add that version to the account's once, empty the guest's.
 */
@Component
class MergeCarts {
    private final Carts carts;

    MergeCarts(Carts carts) {
        this.carts = carts;
    }

    Cart merge(String guest, String account) {
        Cart frozen = carts.change(guest, cart -> freeze(cart, account));
        // An unfinished merge into another account is finished, and leaves nothing for this one.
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
            // A trial, so that a merge which is over a limit leaves even the version alone.
            carts.read(account).plus(guest);
        } catch (ProblemException overLimit) {
            // Otherwise another request has merged it meanwhile, and the freezing fails and starts again.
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
            // After a 503, another request may yet add this version, so it stays frozen.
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
