package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Carts in MySQL. Plain JDBC, since a statement carries hundreds of them. */
@Component
class CartRows {
    private final JdbcTemplate jdbc;

    CartRows(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    Cart find(String owner) {
        return find(List.of(owner)).getOrDefault(owner, Cart.empty(owner));
    }

    /** Within the caller's transaction: writes what differs, in each cart that is newer than the stored one. */
    void storeIfNewer(List<Cart> carts) {
        List<String> owners = carts.stream().map(Cart::owner).sorted().toList();
        jdbc.batchUpdate(
                "INSERT INTO carts (owner, version, checkouts, coupons) VALUES (?, 0, 0, '') ON DUPLICATE KEY UPDATE owner = owner",
                owners.stream().map(owner -> new Object[] {owner}).toList());
        // The rows are locked now, so the versions that are compared here are those that get replaced.
        Map<String, Cart> stored = find(owners);
        List<Object[]> heads = new ArrayList<>();
        List<Object[]> changed = new ArrayList<>();
        List<Object[]> removed = new ArrayList<>();
        for (Cart cart : carts) {
            Cart old = Objects.requireNonNull(stored.get(cart.owner()));
            if (cart.version() > old.version()) {
                heads.add(new Object[] {cart.owner(), cart.version(), cart.checkouts(), String.join(",", cart.coupons())
                });
                missingFrom(old.items(), cart.items())
                        .forEach(item -> changed.add(
                                new Object[] {cart.owner(), item.sku(), item.quantity(), item.selected(), item.addedMs()
                                }));
                missingFrom(cart.skus(), old.skus()).forEach(sku -> removed.add(new Object[] {cart.owner(), sku}));
            }
        }
        jdbc.batchUpdate("REPLACE INTO carts (owner, version, checkouts, coupons) VALUES (?, ?, ?, ?)", heads);
        jdbc.batchUpdate(
                "REPLACE INTO cart_items (owner, sku, quantity, selected, added_ms) VALUES (?, ?, ?, ?, ?)", changed);
        jdbc.batchUpdate("DELETE FROM cart_items WHERE owner = ? AND sku = ?", removed);
    }

    /** One statement, so that a cart's lines belong to its version. */
    private Map<String, Cart> find(List<String> owners) {
        Map<String, Head> heads = new HashMap<>();
        jdbc.query(
                "SELECT c.owner, version, checkouts, coupons, sku, quantity, selected, added_ms"
                        + " FROM carts c LEFT JOIN cart_items i ON i.owner = c.owner WHERE c.owner IN ("
                        + "?,".repeat(owners.size() - 1) + "?)",
                row -> {
                    String owner = row.getString(1);
                    Head head = heads.get(owner);
                    if (head == null) {
                        head = new Head(row.getLong(2), row.getInt(3), row.getString(4), new ArrayList<>());
                        heads.put(owner, head);
                    }
                    String sku = row.getString(5);
                    if (sku != null) {
                        head.items().add(new Item(sku, row.getInt(6), row.getBoolean(7), row.getLong(8)));
                    }
                },
                owners.toArray());
        Map<String, Cart> carts = new HashMap<>();
        heads.forEach((owner, head) -> carts.put(
                owner,
                new Cart(
                        owner,
                        head.version(),
                        head.checkouts(),
                        head.items(),
                        CartFields.codes(head.coupons()),
                        null)));
        return carts;
    }

    private record Head(long version, int checkouts, String coupons, List<Item> items) {}

    private static <T> Stream<T> missingFrom(List<T> present, List<T> wanted) {
        Set<T> known = new HashSet<>(present);
        return wanted.stream().filter(each -> !known.contains(each));
    }
}
