package dev.doorbuster.order.payment;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.order.order.FindOrder;
import java.time.Clock;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PaymentRoutes {
    private static final int MAX_ATTEMPTS = 100;

    private final FindOrder find;
    private final SaleTable sales;
    private final PaymentTable payments;
    private final Idempotency idempotency;
    private final PaymentSettings settings;
    private final Clock clock;

    PaymentRoutes(
            FindOrder find,
            SaleTable sales,
            PaymentTable payments,
            Idempotency idempotency,
            PaymentSettings settings,
            Clock clock) {
        this.find = find;
        this.sales = sales;
        this.payments = payments;
        this.idempotency = idempotency;
        this.settings = settings;
        this.clock = clock;
    }

    record Started(String paymentId, String payUrl) {}

    /** Takes no lock: an attempt moves nothing, and its success is judged when it arrives. */
    @PostMapping("/api/v1/orders/{id}/payments")
    @ResponseStatus(HttpStatus.CREATED)
    Started start(Caller buyer, @PathVariable String id, IdempotencyKey key) {
        Order order = find.storedIfPossible(find.of(buyer, id));
        String paymentId = idempotency.once(buyer, "orders/" + id + "/payments", key, Map.of(), () -> start(order));
        return new Started(paymentId, settings.payUrl(id, paymentId));
    }

    private String start(Order order) {
        if (order.status() != OrderStatus.PENDING_PAYMENT) {
            throw Problem.conflict("NOT_PAYABLE", "The order is " + order.status() + ", not PENDING_PAYMENT.")
                    .raise();
        }
        if (order.shippingAddress() == null
                && !order.fromCart()
                && sales.get(order.saleId()).requiresAddress()) {
            throw Problem.conflict("ADDRESS_REQUIRED", "Set the order's shipping address first.")
                    .raise();
        }
        if (payments.countFor(order.id()) >= MAX_ATTEMPTS) {
            throw Problem.conflict("NOT_PAYABLE", "An order may have " + MAX_ATTEMPTS + " payment attempts.")
                    .raise();
        }
        Payment payment = new Payment(
                Ids.random("pay_"), order.id(), Payment.Status.STARTED, order.total(), order.currency(), null);
        payments.startOrLock(payment, clock.millis());
        return payment.id();
    }
}
