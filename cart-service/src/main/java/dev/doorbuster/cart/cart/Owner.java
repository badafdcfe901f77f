package dev.doorbuster.cart.cart;

import dev.doorbuster.common.identity.Caller;

/** A cart's id: {@code u:alice} for an account, or {@code g:} and the id in a guest's token. */
public final class Owner {
    private static final String GUEST = "g:";

    private Owner() {}

    public static String of(Caller caller) {
        return (caller.guest() ? GUEST : "u:") + caller.id();
    }

    /** The id of the buyer or guest whose cart this is. */
    public static String callerId(String owner) {
        return owner.substring(owner.indexOf(':') + 1);
    }

    public static boolean isGuest(String owner) {
        return owner.startsWith(GUEST);
    }
}
