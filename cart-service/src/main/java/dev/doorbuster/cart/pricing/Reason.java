package dev.doorbuster.cart.pricing;

/** Why a promotion did not apply. If several reasons are true, the buyer gets the first. */
public enum Reason {
    NOT_STARTED,
    ENDED,
    EXHAUSTED,
    BUYER_LIMIT_REACHED,
    NO_ITEMS_IN_SCOPE,
    STOPPED,
    BELOW_THRESHOLD,
    TOO_FEW_UNITS,
    NOTHING_TO_SAVE,
    BETTER_IN_GROUP
}
