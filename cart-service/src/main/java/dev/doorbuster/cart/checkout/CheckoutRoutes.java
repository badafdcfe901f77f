package dev.doorbuster.cart.checkout;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CheckoutRoutes {
    /** Checkouts wait here rather than at a row's lock, where they would take all connections from carts that are being shown. */
    private final Bulkhead turns = Bulkhead.of(
            "checkout",
            BulkheadConfig.custom()
                    .maxConcurrentCalls(4)
                    .maxWaitDuration(Duration.ofSeconds(8))
                    .build());

    /** Each that waits holds one of the gateway's 500 connections to this instance. */
    private final Bulkhead queue = Bulkhead.of(
            "checkouts waiting", BulkheadConfig.custom().maxConcurrentCalls(300).build());

    private final Checkout checkout;

    CheckoutRoutes(Checkout checkout) {
        this.checkout = checkout;
    }

    record Request(@NotNull @Min(0) Long expectedTotal) {}

    record Placed(String orderId, OrderStatus status) {}

    @PostMapping(Access.CART + "/checkout")
    @ResponseStatus(HttpStatus.CREATED)
    Placed checkOut(Caller buyer, IdempotencyKey key, @Valid @RequestBody Request request) {
        try {
            Order order = queue.executeSupplier(
                    () -> turns.executeSupplier(() -> checkout.run(buyer, key, request.expectedTotal())));
            return new Placed(order.id(), order.status());
        } catch (BulkheadFullException e) {
            throw Problem.overloaded("Too many checkouts are waiting.").raise();
        }
    }
}
