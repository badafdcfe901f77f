package dev.doorbuster.inventory.stock;

import dev.doorbuster.common.ledger.JournalEntry;
import dev.doorbuster.common.ledger.Movement;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One movement of stock. All five numbers are changes, and {@code delta} is the change of the total. */
record MovementView(
        String id,
        Movement kind,
        @Nullable String saleId,
        @Nullable String reason,
        long delta,
        long available,
        long allocated,
        long held,
        long sold,
        Instant at) {

    static MovementView of(JournalEntry entry) {
        return new MovementView(
                Long.toString(entry.seq()),
                entry.kind(),
                entry.saleId(),
                entry.reason(),
                entry.available() + entry.allocated() + entry.held() + entry.sold(),
                entry.available(),
                entry.allocated(),
                entry.held(),
                entry.sold(),
                Instant.ofEpochMilli(entry.createdMs()));
    }
}
