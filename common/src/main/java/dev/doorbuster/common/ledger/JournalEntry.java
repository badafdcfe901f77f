package dev.doorbuster.common.ledger;

import org.jspecify.annotations.Nullable;

/** One movement, with the signed change of each count. */
public record JournalEntry(
        long seq,
        String sku,
        Movement kind,
        @Nullable String saleId,
        @Nullable String reason,
        long available,
        long allocated,
        long held,
        long sold,
        long createdMs) {}
