package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.common.cart.Shard;
import dev.doorbuster.common.ledger.ErasedBuyers;
import dev.doorbuster.common.ledger.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Carts in MySQL. It uses JDBC batches, because one statement carries hundreds of carts. */
@Component
record CartRows(JdbcTemplate jdbc) {
    private static final Logger log = LoggerFactory.getLogger(CartRows.class);

    /** @param skus of all its rows, while {@code items} has only those with a valid quantity */
    private record Stored(long version, int checkouts, List<String> coupons, List<String> skus, List<Item> items) {}

    /** Leaves out what no cart can hold. The cart's next edit then removes that from MySQL. */
    Cart find(String owner) {
        Stored stored = select(List.of(owner)).get(owner);
        if (stored == null) {
            return Cart.empty(owner);
        }
        List<Item> items = stored.items().stream().limit(Cart.MAX_LINES).toList();
        List<String> coupons = stored.coupons().stream().limit(Cart.MAX_COUPONS).toList();
        if (items.size() < stored.skus().size() || !coupons.equals(stored.coupons())) {
            log.error("The stored cart of {} has lines or coupons beyond the limits, which are left out", owner);
        }
        return new Cart(owner, stored.version(), stored.checkouts(), items, coupons, null);
    }

    /** Writes the differences of each cart that is newer than the stored one, within the caller's transaction. */
    void storeIfNewer(List<Cart> carts) {
        List<String> owners = carts.stream().map(Cart::owner).sorted().toList();
        jdbc.batchUpdate(
                "INSERT INTO carts (owner, version, checkouts, coupons) VALUES (?, 0, 0, '') ON DUPLICATE KEY UPDATE owner = owner",
                owners.stream().map(CartRows::row).toList());
        // That statement has locked the rows, so the versions that we compare cannot change.
        Map<String, Stored> stored = select(owners);
        Map<String, Long> erasedUpTo = erasedVersions(owners);
        List<Object[]> newer = new ArrayList<>();
        List<Object[]> changed = new ArrayList<>();
        List<Object[]> removed = new ArrayList<>();
        for (Cart cart : carts) {
            String owner = cart.owner();
            Stored old = Objects.requireNonNull(stored.get(owner));
            if (cart.version() <= erasedUpTo.getOrDefault(owner, -1L)) {
                jdbc.update("DELETE FROM carts WHERE owner = ? AND version = 0", owner);
            } else if (cart.version() > old.version()) {
                newer.add(row(owner, cart.version(), cart.checkouts(), String.join(",", cart.coupons())));
                for (Item item : minus(cart.items(), old.items())) {
                    changed.add(row(owner, item.sku(), item.quantity(), item.selected(), item.addedMs()));
                }
                minus(old.skus(), cart.skus()).forEach(sku -> removed.add(row(owner, sku)));
            }
        }
        jdbc.batchUpdate("REPLACE INTO carts (owner, version, checkouts, coupons) VALUES (?, ?, ?, ?)", newer);
        jdbc.batchUpdate(
                "REPLACE INTO cart_items (owner, sku, quantity, selected, added_ms) VALUES (?, ?, ?, ?, ?)", changed);
        jdbc.batchUpdate("DELETE FROM cart_items WHERE owner = ? AND sku = ?", removed);
    }

    /**
     * For each owner who has been erased lately, the last version that their cart had. We ask after locking the carts'
     * rows. An erasure that we do not see yet then waits for our commit, and deletes what we have stored.
     */
    private Map<String, Long> erasedVersions(List<String> owners) {
        Map<String, String> byHash = new HashMap<>();
        owners.stream()
                .filter(owner -> owner.startsWith(Shard.ACCOUNT))
                .forEach(owner -> byHash.put(ErasedBuyers.hash(owner.substring(Shard.ACCOUNT.length())), owner));
        Map<String, Long> versions = new HashMap<>();
        jdbc.query(
                "SELECT buyer_hash, cart_version FROM erasures WHERE buyer_hash IN " + Placeholders.of(byHash.keySet()),
                row -> {
                    versions.put(Objects.requireNonNull(byHash.get(row.getString(1))), row.getLong(2));
                },
                byHash.keySet().toArray());
        return versions;
    }

    /** Uses one statement, so that a cart's lines belong to its version. */
    private Map<String, Stored> select(List<String> owners) {
        Map<String, Stored> carts = new HashMap<>();
        jdbc.query(
                "SELECT c.owner, version, checkouts, coupons, sku, quantity, selected, added_ms"
                        + " FROM carts c LEFT JOIN cart_items i ON i.owner = c.owner WHERE c.owner IN "
                        + Placeholders.of(owners),
                row -> {
                    Stored cart = carts.get(row.getString(1));
                    if (cart == null) {
                        List<String> coupons = CartFields.codes(row.getString(4));
                        cart = new Stored(row.getLong(2), row.getInt(3), coupons, new ArrayList<>(), new ArrayList<>());
                        carts.put(row.getString(1), cart);
                    }
                    String sku = row.getString(5);
                    int quantity = row.getInt(6);
                    if (sku != null) {
                        cart.skus().add(sku);
                    }
                    if (quantity >= 1 && quantity <= Item.MAX_QUANTITY) {
                        cart.items().add(new Item(sku, quantity, row.getBoolean(7), row.getLong(8)));
                    }
                },
                owners.toArray());
        return carts;
    }

    private static Object[] row(Object... values) {
        return values;
    }

    private static <T> List<T> minus(List<T> these, List<T> those) {
        Set<T> excluded = new HashSet<>(those);
        return these.stream().filter(each -> !excluded.contains(each)).toList();
    }
}
