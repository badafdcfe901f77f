package dev.doorbuster.order.provider;

import java.io.Serial;
import java.util.function.Supplier;

/**
 * A call to a provider has failed. The message is logged and shown to admins, so it must hold no key. For that reason
 * there is no cause: a library's exception may quote the request, and a provider's answer may quote the key.
 */
public final class ProviderException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final Kind kind;

    public enum Kind {
        /** The provider's rate limit. It has done nothing, and the same call may succeed in a moment. */
        BUSY,
        /** No usable answer, so the call may or may not have had its effect. */
        AWAY,
        /** The provider does not accept the keys, or what they may do. It has done nothing. */
        BAD_KEYS,
        /** The provider will not do this, and has done nothing. */
        REFUSED
    }

    public ProviderException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    /** Gives {@code instead} where the provider has understood the call and says no, as to an id that it does not have. */
    public static <T> T unlessRefused(Supplier<T> call, T instead) {
        try {
            return call.get();
        } catch (ProviderException failure) {
            if (failure.kind == Kind.REFUSED) {
                return instead;
            }
            throw failure;
        }
    }

    public Kind kind() {
        return kind;
    }
}
