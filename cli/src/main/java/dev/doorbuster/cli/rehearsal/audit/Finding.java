package dev.doorbuster.cli.rehearsal.audit;

/** One broken promise: its kind, how many units, payments or answers it concerns, and the evidence. */
public record Finding(Kind kind, long count, String detail) {

    public enum Kind {
        /** Units held or sold beyond the stock, or beyond a buyer's limit. */
        OVERSOLD,
        /** Accepted purchases whose order is missing, rejected or another buyer's. */
        LOST,
        /** Orders beyond one for each idempotency key that could have made one. */
        DUPLICATED,
        /** Unsold units that were refused to waiting buyers, held past their deadline, or never given back. */
        STRANDED,
        /** Orders whose payments did not each end as the paid order or as one refund due. */
        MONEY,
        /** Figures of the stock or of the sale's own audit that disagree with the orders. */
        BOOKS,
        /** Answers that the contract does not allow at that step, and steps that could not be finished. */
        UNEXPECTED,
        /** Places, turns and chances in a queue that were not as promised. */
        QUEUE
    }
}
