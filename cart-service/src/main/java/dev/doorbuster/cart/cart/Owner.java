package dev.doorbuster.cart.cart;

import dev.doorbuster.common.identity.Caller;

/** Names a cart. The prefix keeps a guest apart from an account with the same {@code sub}. */
public final class Owner {
    private static final String GUEST = "g:";

    private Owner() {}

    public static String of(Caller caller) {
        return (caller.guest() ? GUEST : "u:") + caller.id();
    }

    public static boolean isGuest(String owner) {
        return owner.startsWith(GUEST);
    }
}
