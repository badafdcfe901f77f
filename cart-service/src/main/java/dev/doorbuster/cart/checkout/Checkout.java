package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.CheckoutTable;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.CartIntake;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** One transaction commits the order, its units, its uses of promotions and its number among the cart's checkouts. */
@Component
class Checkout {
    private static final int ATTEMPTS = 5;

    private final FaultLog faults = new FaultLog(Checkout.class);
    private final Carts carts;
    private final Quote quote;
    private final Transactions transactions;
    private final CheckoutTable checkouts;
    private final CartIntake intake;
    private final OrderTable orders;
    private final Catalogue catalogue;

    Checkout(
            Carts carts,
            Quote quote,
            Transactions transactions,
            CheckoutTable checkouts,
            CartIntake intake,
            OrderTable orders,
            Catalogue catalogue) {
        this.carts = carts;
        this.quote = quote;
        this.transactions = transactions;
        this.checkouts = checkouts;
        this.intake = intake;
        this.orders = orders;
        this.catalogue = catalogue;
    }

    Order run(Caller buyer, IdempotencyKey key, long expectedTotal) {
        Order order = findOrPlace(Ids.order(Ids.CART, buyer.id(), key), buyer, expectedTotal);
        // An order is only ever placed at the expected total, so that is all that a repeat can differ in.
        if (order.total() != expectedTotal) {
            throw Problem.idempotencyMismatch().raise();
        }
        catalogue.stockChanged(order.lines().stream().map(OrderLine::sku).toList());
        removeBoughtIfPossible(Owner.of(buyer));
        return order;
    }

    private Order findOrPlace(String orderId, Caller buyer, long expectedTotal) {
        RuntimeException failure = Problem.overloaded("Too many checkouts of this cart are under way.")
                .raise();
        for (int attemptsLeft = ATTEMPTS; ; attemptsLeft--) {
            // Also after a refusal, whose cause may be that a double click has just bought the cart.
            Order earlier = orders.find(orderId);
            if (earlier != null) {
                return earlier;
            }
            if (attemptsLeft <= 0) {
                throw failure;
            }
            try {
                return place(orderId, buyer, expectedTotal);
            } catch (DuplicateKeyException anotherCameFirst) {
                // What is left of the cart is judged anew.
            } catch (ProblemException refusal) {
                failure = refusal;
                attemptsLeft = 0;
            }
        }
    }

    private Order place(String orderId, Caller buyer, long expectedTotal) {
        Cart shown = carts.read(Owner.of(buyer));
        Cart cart = carts.withoutBought(shown);
        if (cart.checkouts() != shown.checkouts()) {
            // After a failover of Redis, a checkout that was swept long ago can be back in the cart.
            removeBoughtIfPossible(cart.owner());
        }
        CartIntake.Draft draft = quote.draft(orderId, buyer, cart, expectedTotal);
        return transactions.call(() -> {
            checkouts.insert(cart.owner(), cart.checkouts() + 1, orderId);
            return intake.store(draft);
        });
    }

    private void removeBoughtIfPossible(String owner) {
        try {
            carts.removeBought(owner);
        } catch (DataAccessException | ProblemException e) {
            faults.warn("Bought lines stay in a cart until the sweeper comes", e);
        }
    }
}
