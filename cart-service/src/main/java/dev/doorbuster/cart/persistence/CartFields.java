package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.Assert;

/**
 * A cart as the fields of its Redis hash: {@code version}, {@code checkouts}, {@code coupons} (separated by commas),
 * {@code mergingInto}, and one for each line. {@code :MUG = "2 1 1700000000000"} means two mugs, selected, added then.
 */
final class CartFields {
    private static final String LINE = ":";

    private CartFields() {}

    static Map<String, String> of(Cart cart) {
        Map<String, String> fields = new HashMap<>();
        fields.put("version", Long.toString(cart.version()));
        fields.put("checkouts", Integer.toString(cart.checkouts()));
        fields.put("coupons", String.join(",", cart.coupons()));
        if (cart.mergingInto() != null) {
            fields.put("mergingInto", cart.mergingInto());
        }
        for (Item item : cart.items()) {
            fields.put(LINE + item.sku(), item.quantity() + (item.selected() ? " 1 " : " 0 ") + item.addedMs());
        }
        return fields;
    }

    /** Throws if the fields are not those of a cart that MySQL could store. */
    static Optional<Cart> toCart(String owner, Map<String, String> fields) {
        String version = fields.get("version");
        if (version == null) {
            return Optional.empty();
        }
        List<Item> items = new ArrayList<>();
        fields.forEach((field, value) -> {
            if (field.startsWith(LINE)) {
                int space = value.indexOf(' ');
                String sku = field.substring(LINE.length());
                int quantity = Integer.parseInt(value, 0, space, 10);
                Assert.state(quantity > 0 && sku.length() <= 64, "a line is out of range");
                long addedMs = Long.parseLong(value, space + 3, value.length(), 10);
                items.add(new Item(sku, quantity, value.charAt(space + 1) == '1', addedMs));
            }
        });
        String coupons = fields.getOrDefault("coupons", "");
        Assert.state(coupons.length() < 4096, "coupons is too long");
        return Optional.of(new Cart(
                owner,
                Long.parseLong(version),
                Integer.parseInt(fields.getOrDefault("checkouts", "0")),
                items,
                codes(coupons),
                fields.get("mergingInto")));
    }

    static List<String> codes(String joined) {
        return joined.isEmpty() ? List.of() : List.of(joined.split(","));
    }
}
