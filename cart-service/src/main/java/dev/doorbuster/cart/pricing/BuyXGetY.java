package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.ArrayList;
import java.util.List;

/** Makes the cheapest units free. If 900 is left to pay on a line of three units, each of them counts as 300. */
record BuyXGetY(
        @NotNull @Min(1) @Max(Bounds.UNITS_PER_BUYER) Integer buy,
        @NotNull @Min(1) @Max(Bounds.UNITS_PER_BUYER) Integer get)
        implements Offer {

    /** A generated accessor would carry the constraints, and the validator would take it for a nameless getter. */
    @Override
    public Integer get() {
        return get;
    }

    @Override
    public Outcome on(Scope scope, Terms terms) {
        int units = scope.units();
        int free = units / (buy + get) * get;
        if (free == 0) {
            return new Outcome.NoDiscount(Reason.TOO_FEW_UNITS, (long) buy + get - units);
        }
        List<Outcome.LineDiscount> discounts = new ArrayList<>();
        for (LineBalance item : scope.cheapestFirst()) {
            int freed = Math.min(free, item.quantity());
            if (item.left() > 0) {
                discounts.add(new Outcome.LineDiscount(item, item.left() * freed / item.quantity()));
            }
            free -= freed;
            if (free == 0) {
                break;
            }
        }
        return new Outcome.OffLines(discounts);
    }
}
