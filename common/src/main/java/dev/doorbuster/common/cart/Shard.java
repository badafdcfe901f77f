package dev.doorbuster.common.cart;

/**
 * Carts are spread over 16 shards, so that a Redis cluster shares the load. A shard's keys have one hash tag, so one
 * script can change a cart and its shard's sets. The number of shards is part of the stored format.
 */
public record Shard(int number) {
    public static final int COUNT = 16;

    /** The owner of an account's cart is this prefix and the buyer's id. */
    public static final String ACCOUNT = "u:";

    public static Shard of(String owner) {
        return new Shard(Math.floorMod(owner.hashCode(), COUNT));
    }

    /** A hash; see the cart service's {@code CartFields}. */
    public String cart(String owner) {
        return key("cart:" + owner);
    }

    /** A sorted set of the cart's latest idempotency keys, by time. Each is there twice: alone, and with its fingerprint. */
    public String requests(String owner) {
        return key("requests:" + owner);
    }

    /** A sorted set of the owners whose latest version MySQL does not have, by when they are to be stored. */
    public String dirty() {
        return key("dirty");
    }

    /** A sorted set of the guests who have a cart, by when it expires. */
    public String guests() {
        return key("guests");
    }

    private String key(String name) {
        return "doorbuster:{cart-" + number + "}:" + name;
    }
}
