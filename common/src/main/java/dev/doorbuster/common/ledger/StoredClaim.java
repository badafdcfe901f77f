package dev.doorbuster.common.ledger;

/** What the gate keeps of an order or a withdrawal. {@code layout.lua} says how its status counts restocked units. */
public record StoredClaim(
        long seq,
        String id,
        String status,
        long saleVersion,
        int quantity,
        long createdMs,
        String sku,
        String buyerId) {}
