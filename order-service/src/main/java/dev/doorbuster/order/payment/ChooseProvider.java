package dev.doorbuster.order.payment;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.web.Responses;
import dev.doorbuster.order.mail.MailSettings;
import dev.doorbuster.order.provider.ConnectedProvider;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.PaymentProvider;
import dev.doorbuster.order.provider.Providers;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Knows which ways to pay the shop offers, and which of them a payment takes. */
@RestController
record ChooseProvider(Providers providers, ShopCheckout checkout, MailSettings mail) {
    record Offered(List<PaymentMethod> paymentMethods, boolean ownCheckout, boolean mail) {}

    ChooseProvider {
        if (providers.isEmpty() && !checkout.hasPage()) {
            throw new IllegalArgumentException(
                    "Buyers have no way to pay. Set the keys of Stripe, Alipay or WeChat Pay."
                            + " Or set DOORBUSTER_PAY_URL to the shop's checkout, with {orderId} and {paymentId} in it.");
        }
    }

    /** It needs no token, since the gateways show it to every shopper. */
    @GetMapping("/internal/payment-methods")
    ResponseEntity<byte[]> readForGateway() {
        return Responses.cacheable(new Offered(methods(), checkout.hasPage(), mail.isOn()));
    }

    /** The order of a rehearsal or a warm-up goes to the shop's own checkout, whatever is asked for. */
    PaymentProvider of(@Nullable PaymentMethod asked, Order order, BooleanSupplier isRehearsal) {
        if ((asked == null && checkout.hasPage()) || Ids.isScratchSale(order.saleId()) || isRehearsal.getAsBoolean()) {
            return checkout;
        }
        ConnectedProvider provider = providers.find(asked == null ? methods().get(0) : asked);
        if (provider == null) {
            throw notOffered("The shop has no keys for " + asked + ". Its methods are " + methods() + ".");
        }
        // The shop's currency has been checked at the start, but it may have been another when the order was placed.
        if (!provider.takes(order.currency())) {
            throw notOffered(provider.method().title() + " does not take " + order.currency() + ".");
        }
        return provider;
    }

    private List<PaymentMethod> methods() {
        return providers.all().stream().map(ConnectedProvider::method).toList();
    }

    private static RuntimeException notOffered(String detail) {
        return Problem.conflict("METHOD_NOT_OFFERED", detail).raise();
    }
}
