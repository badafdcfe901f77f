package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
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
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** The way to a cart. Redis has the latest version, and loads it from MySQL on a miss. Guests' carts are in Redis alone. */
@Component
public class Carts {
    /** Each lost attempt is another edit's success, and a shopper's rate limit allows bursts of 50. */
    private static final int ATTEMPTS = 100;

    private final CartHashes hashes;
    private final CartRows rows;
    private final CheckoutTable checkouts;
    private final Clock clock;
    private final Counter edits;
    private final CaffeineStatsCounter stats;

    Carts(CartHashes hashes, CartRows rows, CheckoutTable checkouts, Clock clock, MeterRegistry metrics) {
        this.hashes = hashes;
        this.rows = rows;
        this.checkouts = checkouts;
        this.clock = clock;
        this.edits = metrics.counter("doorbuster.cart.edits");
        this.stats = new CaffeineStatsCounter(metrics, "carts_in_redis");
    }

    /** While Redis is away, an account's cart is read from MySQL, which may lack the last edits. */
    public Cart read(String owner) {
        Optional<Cart> cached;
        try {
            cached = find(owner);
        } catch (DataAccessException redisAway) {
            if (Owner.isGuest(owner)) {
                throw redisAway;
            }
            stats.recordMisses(1);
            return withoutBought(rows.find(owner));
        }
        return cached.orElseGet(() -> load(owner));
    }

    /**
     * For each owner, the cart if Redis answers, has it, and it is {@code wanted}. The others count when they are
     * {@link #read}.
     */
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
            // After the read: should the same request be written from here on, the version no longer matches.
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

    /** The cart less the lines of all checkouts that MySQL has and the cart does not yet know of. */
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
                        left = left.afterCheckout(checkout.lines());
                    }
                    return left;
                })
                .toList();
    }

    /** One try of a change whose result the caller has worked out. Returns false if the cart is no longer {@code before}. */
    public boolean tryChange(Cart before, Cart edited) {
        return replace(before, edited.nextVersion(clock.millis()), null);
    }

    private boolean replace(Cart before, Cart after, @Nullable Once once) {
        boolean replaced = hashes.replace(before, after, once);
        if (replaced) {
            edits.increment();
        }
        return replaced;
    }

    /** Takes each checkout's lines out once, however often it is called. */
    public void removeBought(String owner) {
        change(owner, this::withoutBought);
    }

    private Cart latest(String owner) {
        return find(owner).orElseGet(() -> load(owner));
    }

    private Optional<Cart> find(String owner) {
        Optional<Cart> cached = hashes.find(owner);
        if (cached.isPresent()) {
            stats.recordHits(1);
        } else {
            stats.recordMisses(1);
        }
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
        return hashes.create(cart, dirty) ? cart : hashes.find(owner).orElse(cart);
    }
}
