package dev.doorbuster.cart.persistence;

/**
 * One of the hash tags that carts are spread over, so that a cluster shares the load and a script can change a cart
 * together with its shard's lists. The number of shards is part of the stored format.
 */
record Shard(int number) {
    static final int COUNT = 16;

    static Shard of(String owner) {
        return new Shard(Math.floorMod(owner.hashCode(), COUNT));
    }

    /** A hash; see {@link CartFields}. */
    String cart(String owner) {
        return key("cart:" + owner);
    }

    /** A sorted set of the cart's latest idempotency keys, by time. Each is there by itself and with its fingerprint. */
    String requests(String owner) {
        return key("requests:" + owner);
    }

    /** A sorted set of the owners whose latest version MySQL does not have, by when they are to be stored. */
    String dirty() {
        return key("dirty");
    }

    /** A sorted set of the guests who have a cart, by when it expires. */
    String guests() {
        return key("guests");
    }

    private String key(String name) {
        return "doorbuster:{cart-" + number + "}:" + name;
    }
}
