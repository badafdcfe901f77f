package dev.doorbuster.cart.cart;

import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.problem.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cart's contents. A change that would exceed a limit raises a 400 that names the limit.
 *
 * @param checkouts the number of the last checkout whose lines have been subtracted from this cart
 * @param items the lines, in the order in which they were added
 * @param mergingInto the account that this guest's cart is being merged into. It takes no edits meanwhile
 */
public record Cart(
        String owner,
        long version,
        int checkouts,
        List<Item> items,
        List<String> coupons,
        @Nullable String mergingInto) {
    public static final int MAX_LINES = 200;
    public static final int MAX_COUPONS = 20;
    private static final Comparator<Item> AS_ADDED =
            Comparator.comparingLong(Item::addedMs).thenComparing(Item::sku);

    public Cart {
        requireAtMost(MAX_LINES, items, "lines");
        requireAtMost(MAX_COUPONS, coupons, "coupons");
        items = items.stream().sorted(AS_ADDED).toList();
        coupons = coupons.stream().sorted().toList();
    }

    public static Cart empty(String owner) {
        return new Cart(owner, 0, 0, List.of(), List.of(), null);
    }

    public Optional<Item> item(String sku) {
        return items.stream().filter(item -> item.sku().equals(sku)).findAny();
    }

    public List<String> skus() {
        return items.stream().map(Item::sku).toList();
    }

    public List<Item> selected() {
        return items.stream().filter(Item::selected).toList();
    }

    public int quantityOf(String sku) {
        return item(sku).map(Item::quantity).orElse(0);
    }

    public Cart with(Item item) {
        List<Item> changed = Stream.concat(others(item.sku()), Stream.of(item)).toList();
        if (changed.size() > MAX_LINES) {
            throw tooMany(MAX_LINES, "lines").about(item.sku(), 0L).raise();
        }
        return withItems(changed);
    }

    public Cart without(String sku) {
        return withItems(others(sku).toList());
    }

    /** Sums the quantities. A line keeps its place, and is selected if either was. */
    public Cart plus(Item more) {
        return with(item(more.sku())
                .map(old -> new Item(
                        old.sku(), old.quantity() + more.quantity(), old.selected() || more.selected(), old.addedMs()))
                .orElse(more));
    }

    public Cart plus(Cart other) {
        Cart sum = this;
        for (Item item : other.items) {
            sum = sum.plus(item);
        }
        for (String code : other.coupons) {
            sum = sum.withCoupon(code);
        }
        return sum;
    }

    /** Like {@link #plus(Cart)}, but leaves out the units, lines and coupons that the limits have no room for. */
    public Cart plusWhatFits(Cart other) {
        Cart sum = this;
        for (Item item : other.items) {
            int held = quantityOf(item.sku());
            if (held > 0 || sum.items.size() < MAX_LINES) {
                int more = Math.min(item.quantity(), Item.MAX_QUANTITY - held);
                sum = sum.plus(new Item(item.sku(), more, item.selected(), item.addedMs()));
            }
        }
        return sum.withCoupons(Stream.concat(coupons.stream(), other.coupons.stream())
                .distinct()
                .limit(MAX_COUPONS));
    }

    /** Units that were added while the checkout ran stay in the cart. */
    public Cart afterCheckout(List<OrderLine> bought) {
        Map<String, Integer> units = bought.stream().collect(Collectors.toMap(OrderLine::sku, OrderLine::quantity));
        List<Item> left = items.stream()
                .map(item -> new Item(
                        item.sku(),
                        item.quantity() - units.getOrDefault(item.sku(), 0),
                        item.selected(),
                        item.addedMs()))
                .filter(item -> item.quantity() > 0)
                .toList();
        return new Cart(owner, version, checkouts + 1, left, coupons, mergingInto);
    }

    public Cart withCoupon(String code) {
        return withCoupons(Stream.concat(coupons.stream(), Stream.of(code)).distinct());
    }

    public Cart withoutCoupon(String code) {
        return withCoupons(coupons.stream().filter(other -> !other.equals(code)));
    }

    public Cart frozenFor(@Nullable String account) {
        return new Cart(owner, version, checkouts, items, coupons, account);
    }

    /** A version is the time in milliseconds, or more. So none is used twice, even if Redis loses the latest. */
    public Cart nextVersion(long nowMs) {
        return new Cart(owner, Math.max(version + 1, nowMs), checkouts, items, coupons, mergingInto);
    }

    private Stream<Item> others(String sku) {
        return items.stream().filter(item -> !item.sku().equals(sku));
    }

    private Cart withItems(List<Item> changed) {
        return new Cart(owner, version, checkouts, changed, coupons, mergingInto);
    }

    private Cart withCoupons(Stream<String> codes) {
        return new Cart(owner, version, checkouts, items, codes.toList(), mergingInto);
    }

    private static void requireAtMost(int most, List<?> entries, String field) {
        if (entries.size() > most) {
            throw tooMany(most, field).raise();
        }
    }

    private static Problem tooMany(int most, String field) {
        return Problem.invalid("A cart may have at most " + most + " " + field + ".");
    }
}
