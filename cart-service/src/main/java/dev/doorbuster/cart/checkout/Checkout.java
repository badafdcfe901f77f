package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.CheckoutTable;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.CartIntake;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/**
 * Checks out the carts of one or more buyers. One transaction commits their orders, units and uses of promotions, and
 * each order's number among its cart's checkouts.
 */
@Component
class Checkout {
    private static final int ATTEMPTS = 5;

    private final Carts carts;
    private final Quote quote;
    private final Transactions transactions;
    private final CheckoutTable checkouts;
    private final CartIntake intake;
    private final OrderTable orders;
    private final Catalogue catalogue;
    private final RemoveBought removeBought;

    Checkout(
            Carts carts,
            Quote quote,
            Transactions transactions,
            CheckoutTable checkouts,
            CartIntake intake,
            OrderTable orders,
            Catalogue catalogue,
            RemoveBought removeBought) {
        this.carts = carts;
        this.quote = quote;
        this.transactions = transactions;
        this.checkouts = checkouts;
        this.intake = intake;
        this.orders = orders;
        this.catalogue = catalogue;
        this.removeBought = removeBought;
    }

    record Wish(String orderId, Caller buyer, long expectedTotal) {
        static Wish of(Caller buyer, IdempotencyKey key, long expectedTotal) {
            return new Wish(Ids.order(Ids.CART, buyer.id(), key), buyer, expectedTotal);
        }
    }

    private record Candidate(Wish wish, Cart cart, @Nullable Order earlier) {}

    private record Priced(CheckoutTable.Placed checkout, CartIntake.Draft draft) {}

    /** Takes at most one wish of each buyer. */
    Outcomes<Order> run(List<Wish> wishes, Transactions.LockWait wait) {
        Outcomes<Order> outcomes = placeWithRetries(wishes, wait);
        catalogue.stockChanged(outcomes.values().stream()
                .flatMap(order -> order.lines().stream())
                .map(OrderLine::sku)
                .toList());
        return outcomes;
    }

    private Outcomes<Order> placeWithRetries(List<Wish> wishes, Transactions.LockWait wait) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                return place(wishes, wait);
            } catch (DuplicateKeyException anotherCameFirst) {
                // Another device or a double click has checked out one of the carts. What is left is judged anew.
            }
        }
        throw Problem.overloaded("Too many checkouts of this cart are under way.")
                .raise();
    }

    private Outcomes<Order> place(List<Wish> wishes, Transactions.LockWait wait) {
        List<Cart> shown =
                read(wishes.stream().map(wish -> Owner.of(wish.buyer())).toList());
        List<Cart> left = carts.withoutBought(shown);
        Quote.Prices prices = quote.pricesFor(left);

        Map<String, Order> earlier =
                orders.findAll(wishes.stream().map(Wish::orderId).toList());

        Outcomes<Order> outcomes = Outcomes.of(wishes)
                .eachWith(left, (wish, cart) -> new Candidate(wish, cart, earlier.get(wish.orderId())))
                .togetherBy(
                        candidate -> candidate.earlier() != null,
                        alike -> alike.get(0).earlier() != null
                                ? Outcomes.of(alike).each(Checkout::repeated)
                                : Outcomes.of(alike)
                                        .each(candidate -> price(candidate.wish(), candidate.cart(), prices))
                                        .together(priced -> transactions.call(wait, () -> store(priced))));
        // The cause of a refusal may be that a double click has just bought the cart, or used the buyer's coupon.
        Set<String> refused = wishes.stream().map(Wish::orderId).collect(Collectors.toCollection(HashSet::new));
        refused.removeAll(earlier.keySet());
        outcomes.values().forEach(order -> refused.remove(order.id()));
        if (!orders.findAll(refused).isEmpty()) {
            throw new DuplicateKeyException("A refused checkout has been placed meanwhile");
        }
        // Also for a refusal: after a failover of Redis, a checkout that was swept long ago can be back in the cart.
        removeBought.from(shown.stream().map(Cart::owner).toList());
        return outcomes;
    }

    private List<Cart> read(List<String> owners) {
        List<Optional<Cart>> cached = carts.cached(owners, any -> true);
        return IntStream.range(0, owners.size())
                .mapToObj(i -> cached.get(i).orElseGet(() -> carts.read(owners.get(i))))
                .toList();
    }

    /** An order is only ever placed at the expected total, so that is all that a repeat can differ in. */
    private static Order repeated(Candidate repeat) {
        Order order = Objects.requireNonNull(repeat.earlier());
        if (order.total() != repeat.wish().expectedTotal()) {
            throw Problem.idempotencyMismatch().raise();
        }
        return order;
    }

    private Priced price(Wish wish, Cart cart, Quote.Prices prices) {
        return new Priced(
                new CheckoutTable.Placed(cart.owner(), cart.checkouts() + 1, wish.orderId()),
                quote.draft(wish.orderId(), wish.buyer(), cart, wish.expectedTotal(), prices));
    }

    private Outcomes<Order> store(List<Priced> priced) {
        // The numbers come first, so that a double click waits here and is not told that the stock has run out.
        List<CheckoutTable.Placed> numbers = priced.stream()
                .map(Priced::checkout)
                .sorted(Comparator.comparing(CheckoutTable.Placed::owner))
                .toList();
        checkouts.insertAll(numbers);
        Outcomes<Order> outcomes =
                intake.storeAll(priced.stream().map(Priced::draft).toList());
        Set<String> placed = outcomes.values().stream().map(Order::id).collect(Collectors.toSet());
        numbers.stream().filter(number -> !placed.contains(number.orderId())).forEach(checkouts::withdraw);
        return outcomes;
    }
}
