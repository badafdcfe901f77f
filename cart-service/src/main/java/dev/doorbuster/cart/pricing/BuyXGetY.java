package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Basket.Item;
import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.ArrayList;
import java.util.List;

/** Frees the cheapest units. A unit costs its share of what is left on its line. */
record BuyXGetY(
        @NotNull @Min(1) @Max(Bounds.UNITS_PER_BUYER) Integer buy,
        @NotNull @Min(1) @Max(Bounds.UNITS_PER_BUYER) Integer get)
        implements Offer {

    /** Spelt out so that it gets no constraints: the validator takes it for the getter of a property without a name. */
    @Override
    public Integer get() {
        return get;
    }

    @Override
    public Outcome on(Scope scope, Terms terms) {
        int units = scope.units();
        int free = units / (buy + get) * get;
        if (free == 0) {
            return new Outcome.Missed(Reason.TOO_FEW_UNITS, (long) buy + get - units);
        }
        List<Outcome.Cut> cuts = new ArrayList<>();
        for (Item item : scope.cheapestFirst()) {
            int freed = Math.min(free, item.quantity());
            if (item.left() > 0) {
                cuts.add(new Outcome.Cut(item, item.left() * freed / item.quantity()));
            }
            free -= freed;
            if (free == 0) {
                break;
            }
        }
        return new Outcome.OffLines(cuts);
    }
}
