package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The discount that one promotion would give, or the reason why it gives none. */
sealed interface Outcome {
    long amount();

    /** Takes the amount off what is left to pay. */
    default void take() {}

    /** A discount on the scope as a whole, which is then split over its lines. */
    record OffScope(Scope scope, long amount) implements Outcome {
        public OffScope {
            amount = Math.min(amount, scope.left());
        }

        @Override
        public void take() {
            scope.takeOff(amount);
        }
    }

    /** Discounts on certain lines. None may be more than is left to pay on its line. */
    record OffLines(List<LineDiscount> discounts) implements Outcome {
        @Override
        public long amount() {
            long amount = 0;
            for (LineDiscount discount : discounts) {
                amount += discount.amount();
            }
            return amount;
        }

        @Override
        public void take() {
            discounts.forEach(discount -> discount.item().takeOff(discount.amount()));
        }
    }

    /** The whole shipping fee. It applies with an amount of 0 while the fee is not known. */
    record OffShipping(CartBalance cart, long amount) implements Outcome {
        @Override
        public void take() {
            cart.waiveShipping();
        }
    }

    record LineDiscount(LineBalance item, long amount) {}

    record NoDiscount(Reason reason, @Nullable Long shortfall) implements Outcome {
        NoDiscount(Reason reason) {
            this(reason, null);
        }

        @Override
        public long amount() {
            return 0;
        }
    }
}
