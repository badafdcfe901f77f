package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Basket.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one promotion would do to a basket. */
sealed interface Outcome {
    long amount();

    /** Takes the amount off the lines. */
    default void take() {}

    /** Off the scope as a whole, to be split over its lines. */
    record OffScope(Scope scope, long amount) implements Outcome {
        public OffScope {
            amount = Math.min(amount, scope.left());
        }

        @Override
        public void take() {
            scope.takeOff(amount);
        }
    }

    /** Off certain lines, each time at most what is left on the line. */
    record OffLines(List<Cut> cuts) implements Outcome {
        @Override
        public long amount() {
            long amount = 0;
            for (Cut cut : cuts) {
                amount += cut.amount();
            }
            return amount;
        }

        @Override
        public void take() {
            cuts.forEach(cut -> cut.item().takeOff(cut.amount()));
        }
    }

    record Cut(Item item, long amount) {}

    record Missed(Reason reason, @Nullable Long shortfall) implements Outcome {
        Missed(Reason reason) {
            this(reason, null);
        }

        @Override
        public long amount() {
            return 0;
        }
    }
}
