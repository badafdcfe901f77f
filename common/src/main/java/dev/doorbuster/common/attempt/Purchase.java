package dev.doorbuster.common.attempt;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.common.request.StrictJson;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a buyer asks for. {@code entry} is the last segment of the purchase URL. */
public record Purchase(String entry, String key, @Nullable String sku, int quantity) {
    private static final int MAX_ENTRY_LENGTH = 64;

    public Purchase {
        if (entry == null || key == null) {
            throw Problem.invalid("A purchase needs its entry and key.").raise();
        }
        if (sku != null) {
            Sku.require(sku);
        }
        if (quantity < 1) {
            throw Problem.invalid("quantity must be a whole number of 1 or more")
                    .raise();
        }
        if (entry.length() > MAX_ENTRY_LENGTH) {
            throw Refusal.INVALID_ENTRY.problem().raise();
        }
    }

    public static Purchase parse(String entry, IdempotencyKey key, byte[] body) {
        Body wanted = StrictJson.read(body, Body.class);
        return new Purchase(entry, key.value(), wanted.sku(), Objects.requireNonNullElse(wanted.quantity(), 0));
    }

    private record Body(@Nullable String sku, @Nullable Integer quantity) {}
}
