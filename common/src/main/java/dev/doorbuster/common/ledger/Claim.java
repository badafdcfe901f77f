package dev.doorbuster.common.ledger;

/** Units that the gate has promised and the ledger has yet to store. The shop's withdrawals have an empty buyer. */
public record Claim(String id, String buyerId, String sku, int quantity, long claimedMs) {}
