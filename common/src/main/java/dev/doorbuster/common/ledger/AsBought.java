package dev.doorbuster.common.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a cart's order remembers of the catalogue and the promotions, so that no later edit changes it. A sale's order
 * needs none of this, because the sale keeps its own copies.
 *
 * @param names by SKU
 * @param shippingProfiles those of the order's lines, each once
 */
public record AsBought(Map<String, Name> names, List<Promotion> promotions, List<String> shippingProfiles) {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Name(
            String title,
            @Nullable String merchantSku,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options) {
        /** The stored JSON leaves out empty options. */
        public Name {
            options = Objects.requireNonNullElse(options, Map.of());
        }

        /** Of a product that is no variant. */
        public Name(String title, @Nullable String merchantSku) {
            this(title, merchantSku, Map.of());
        }
    }

    /** With {@code freeShipping}, {@code amount} is the fee that was waived, and is no part of the lines' discounts. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Promotion(
            String id,
            String name,
            @Nullable String code,
            long amount,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean freeShipping) {}
}
