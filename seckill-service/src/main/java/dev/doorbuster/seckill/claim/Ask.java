package dev.doorbuster.seckill.claim;

/** One request to the gate, such as a purchase. {@code claim.lua} explains the kinds. */
public record Ask(Kind kind, String id, String buyerId, String sku, int quantity) {
    public enum Kind {
        ENTRY,
        PURCHASE,
        REPLAY,
        WITHDRAW,
        TURN
    }
}
