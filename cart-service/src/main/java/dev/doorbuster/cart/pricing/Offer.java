package dev.doorbuster.cart.pricing;

import java.util.stream.Stream;

/**
 * A type of promotion. To add one, add a record to this package that implements this interface. Its name, in upper
 * snake case, is the {@code type}; its components are the JSON fields, checked by their constraint annotations.
 */
public interface Offer {
    /** Works out the discount without applying it. Called only if the scope has lines and reaches the threshold. */
    Outcome on(Scope scope, Terms terms);

    /** How much must be left to pay in the scope for the promotion to apply. */
    default long threshold(Terms terms) {
        return terms.minimum();
    }

    /** Checks what annotations cannot, once those have passed. Each message names its field. */
    default Stream<String> complaints(Terms terms) {
        return Stream.empty();
    }
}
