package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraProcess;
import dev.doorbuster.system.harness.Packaged;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@Packaged
class CheckoutCrashTest extends ShopTest {
    private final Product kept = shop.product(1);

    @Test
    void aCrashJustAfterTheCommitLeavesOneOrderAndNoBoughtLine() throws IOException {
        Cart untouched = filledCart();
        Cart evicted = filledCart();
        Cart contested = filledCart();
        List<Cart> carts = List.of(untouched, evicted, contested);
        List<Checkout> checkouts =
                carts.stream().map(cart -> cart.checkout(LIST_PRICE)).toList();

        try (CommitTrap trap = new CommitTrap();
                ExtraProcess doomed =
                        ExtraProcess.of("cart", settings -> settings.put("DOORBUSTER_MYSQL_URL", trap.url()))) {
            URI instance = doomed.awaitReady();
            CompletableFuture<?> unanswered = CompletableFuture.runAsync(() -> Crowd.atOnce(
                    checkouts,
                    checkout -> assertThatThrownBy(checkout.at(instance)::sendOnce)
                            .isInstanceOf(UncheckedIOException.class)));
            eventually(() -> assertThat(trap.caught()).as("commits").isEqualTo(carts.size()));
            doomed.kill();
            unanswered.join();
            Stores.evict(evicted);
            trap.release();

            contested.checkout(LIST_PRICE).send().isRefused("EMPTY_CART");
            carts.forEach(cart -> eventually(
                    () -> assertThat(cart.owner().get("/orders").items()).hasSize(1)));
        }

        assertThat(evicted.quantities()).containsOnlyKeys(kept.sku());
        assertThat(contested.quantities()).containsOnlyKeys(kept.sku());
        eventually(() -> assertThat(untouched.quantities()).containsOnlyKeys(kept.sku()));
        checkouts.forEach(retry -> retry.succeeds().is("PENDING_PAYMENT"));
        assertThat(carts).map(Cart::quantities).containsOnly(Map.of(kept.sku(), 1));
    }

    /** With a product of its own, so that no checkout waits for another's lock; and with stock for a second order. */
    private Cart filledCart() {
        return shop.cartOf(Caller.buyer()).add(1, shop.product(2)).addUnselected(1, kept);
    }
}
