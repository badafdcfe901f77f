package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Outage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineStatsCounter;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Reads and changes carts in Redis. An account's cart that is not there is loaded from MySQL. */
@Component
public class Carts {
    /** An attempt fails only when another edit succeeds, and a shopper's rate limit allows 50 edits at once. */
    private static final int ATTEMPTS = 100;

    private final FaultLog faults = new FaultLog(Carts.class);
    private final CartHashes hashes;
    private final CartRows rows;
    private final CheckoutTable checkouts;
    private final FlushCarts flush;
    private final Clock clock;
    private final Counter edits;
    private final CaffeineStatsCounter stats;

    Carts(
            CartHashes hashes,
            CartRows rows,
            CheckoutTable checkouts,
            FlushCarts flush,
            Clock clock,
            MeterRegistry metrics) {
        this.hashes = hashes;
        this.rows = rows;
        this.checkouts = checkouts;
        this.flush = flush;
        this.clock = clock;
        this.edits = metrics.counter("doorbuster.cart.edits");
        this.stats = new CaffeineStatsCounter(metrics, "carts_in_redis");
    }

    /** While Redis is away, an account's cart is read from MySQL, which may lack the last edits. */
    public Cart read(String owner) {
        Optional<Cart> cached;
        try {
            cached = find(owner);
        } catch (RuntimeException fault) {
            if (Owner.isGuest(owner) || !Outage.is(fault)) {
                throw fault;
            }
            stats.recordMisses(1);
            return withoutBought(rows.find(owner));
        }
        return cached.orElseGet(() -> load(owner));
    }

    /** For each owner, the cart if Redis has it and it is {@code wanted}. A miss is counted by a later {@link #read}. */
    public List<Optional<Cart>> cached(List<String> owners, Predicate<Cart> wanted) {
        List<Optional<Cart>> found;
        try {
            found = hashes.findAll(owners).stream()
                    .map(cart -> cart.filter(wanted))
                    .toList();
        } catch (RuntimeException fault) {
            if (!Outage.is(fault)) {
                throw fault;
            }
            return Collections.nCopies(owners.size(), Optional.empty());
        }
        stats.recordHits((int) found.stream().filter(Optional::isPresent).count());
        return found;
    }

    public Cart change(String owner, UnaryOperator<Cart> edit) {
        return change(owner, null, edit);
    }

    /** Applies {@code edit} to the latest version, again if another change comes between. Returns the new cart. */
    public Cart change(String owner, @Nullable Once once, UnaryOperator<Cart> edit) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Cart before = latest(owner);
            // We check after the read. If a twin of this request is written from now on, our write finds a new version.
            if (once != null && hashes.hasSeen(owner, once)) {
                return latest(owner);
            }
            Cart edited = edit.apply(before);
            if (edited.equals(before)) {
                return before;
            }
            Cart after = edited.nextVersion(clock.millis());
            if (replace(before, after, once)) {
                return after;
            }
        }
        throw Problem.overloaded("Too many changes to this cart are under way.").raise();
    }

    /** Subtracts the lines of each checkout that MySQL has and that has not been subtracted yet. Stores nothing. */
    public Cart withoutBought(Cart cart) {
        return withoutBought(List.of(cart)).get(0);
    }

    /** {@link #withoutBought(Cart)} for the carts of many owners, with one query. */
    public List<Cart> withoutBought(List<Cart> carts) {
        Map<String, List<CheckoutTable.Bought>> bought = carts.isEmpty()
                ? Map.of()
                : checkouts.boughtSince(carts).stream().collect(Collectors.groupingBy(CheckoutTable.Bought::owner));
        return carts.stream()
                .map(cart -> {
                    Cart left = cart;
                    for (CheckoutTable.Bought checkout : bought.getOrDefault(cart.owner(), List.of())) {
                        left = countedUpTo(checkout.n(), subtract(checkout, left));
                    }
                    return left;
                })
                .toList();
    }

    /** Numbers have a gap if the earlier checkouts were erased while this one was under way. */
    private static Cart countedUpTo(int checkouts, Cart cart) {
        return new Cart(cart.owner(), cart.version(), checkouts, cart.items(), cart.coupons(), cart.mergingInto());
    }

    /** A checkout whose order is unreadable still counts, or the cart could never be checked out again. */
    private Cart subtract(CheckoutTable.Bought checkout, Cart cart) {
        try {
            return cart.afterCheckout(List.of(JsonMapper.shared().readValue(checkout.cartLines(), OrderLine[].class)));
        } catch (RuntimeException e) {
            faults.warn("An order of " + cart.owner() + " is unreadable, so its lines stay in the cart", e);
            return cart.afterCheckout(List.of());
        }
    }

    /** Stores {@code edited}, unless the cart is no longer {@code before}. Returns whether it did. */
    public boolean tryChange(Cart before, Cart edited) {
        return replace(before, edited.nextVersion(clock.millis()), null);
    }

    private boolean replace(Cart before, Cart after, @Nullable Once once) {
        boolean replaced = hashes.replace(before, after, once);
        if (replaced) {
            edits.increment();
            flush.signal();
        }
        return replaced;
    }

    /** Subtracts each checkout's lines from the stored cart once, however often it is called. */
    public void removeBought(String owner) {
        change(owner, this::withoutBought);
    }

    private Cart latest(String owner) {
        return find(owner).orElseGet(() -> load(owner));
    }

    private Optional<Cart> find(String owner) {
        Optional<Cart> cached = hashes.find(owner);
        cached.ifPresentOrElse(cart -> stats.recordHits(1), () -> stats.recordMisses(1));
        return cached;
    }

    private Cart load(String owner) {
        if (Owner.isGuest(owner)) {
            return Cart.empty(owner);
        }
        Cart stored = rows.find(owner);
        Cart left = withoutBought(stored);
        boolean dirty = !left.equals(stored);
        Cart cart = dirty ? left.nextVersion(clock.millis()) : stored;
        if (dirty) {
            flush.signal();
        }
        return hashes.create(cart, dirty) ? cart : hashes.find(owner).orElse(cart);
    }
}
