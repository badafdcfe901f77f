package dev.doorbuster.common.ledger;

/** What the gate keeps of an order or a withdrawal. */
public record StoredClaim(
        long seq,
        String id,
        String status,
        long saleVersion,
        int quantity,
        long createdMs,
        String sku,
        String buyerId) {}
