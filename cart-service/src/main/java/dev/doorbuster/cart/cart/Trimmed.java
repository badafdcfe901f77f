package dev.doorbuster.cart.cart;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a merge had no room for. */
public record Trimmed(List<TrimmedLine> lines, List<String> coupons) {
    /** The quantity is what the merged cart has, which is 0 if it had no room for the line. */
    public record TrimmedLine(String sku, int wanted, int quantity) {}

    /** Null if {@code merged} has everything that both carts had. */
    public static @Nullable Trimmed of(Cart account, Cart guest, Cart merged) {
        List<TrimmedLine> lines = guest.items().stream()
                .map(item -> new TrimmedLine(
                        item.sku(), item.quantity() + account.quantityOf(item.sku()), merged.quantityOf(item.sku())))
                .filter(line -> line.quantity() < line.wanted())
                .toList();
        List<String> coupons = guest.coupons().stream()
                .filter(code -> !merged.coupons().contains(code))
                .toList();
        return lines.isEmpty() && coupons.isEmpty() ? null : new Trimmed(lines, coupons);
    }
}
