package dev.doorbuster.cli.rehearsal.traffic;

import java.util.Locale;

/** What a request is for. Answers are counted, timed and judged by step. */
public enum Step {
    /** A watcher's poll of the sale's public page. */
    PAGE,
    CHALLENGE,
    ENTRY,
    PURCHASE,
    /** An entry to a queue, which gives a ticket. */
    JOIN,
    /** A buyer's question for their place in a queue, or for what has come of it. */
    PLACE,
    /** The crowd's one reading of a queue's public document. */
    QUEUE,
    /** An entry by a buyer who already has an order. */
    REPEAT_ENTRY,
    /** A purchase with a key that was already answered with an order. */
    REPEAT_PURCHASE,
    /** A winner's poll of its order. */
    POLL,
    ADDRESS,
    PAYMENT,
    CALLBACK,
    CANCEL,
    ADMIN;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
