package dev.doorbuster.cart.pricing;

import java.util.stream.Stream;

/**
 * A type of promotion. To add one, add a record to this package that implements this interface. Its name, in upper
 * snake case, is the {@code type}; its components are the JSON fields, checked by their constraint annotations.
 */
public interface Offer {
    /** Asked only if the scope has lines and reaches the threshold. Must not change the scope. */
    Outcome on(Scope scope, Terms terms);

    /** How much must be left to pay in the scope. */
    default long threshold(Terms terms) {
        return terms.minimum();
    }

    /** What the annotations cannot say, each naming its field. Asked only once they are satisfied. */
    default Stream<String> complaints(Terms terms) {
        return Stream.empty();
    }
}
