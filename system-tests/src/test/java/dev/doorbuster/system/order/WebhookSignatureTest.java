package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class WebhookSignatureTest extends ShopTest {
    private final String secret = TestStack.settings().get("DOORBUSTER_WEBHOOK_SECRET");
    private final Order order = ann.buys(shop.saleOf(1).create()).stored();
    private final Payment payment = order.startPayment();
    private final Request event = payment.event("payment.succeeded");

    @Test
    void anEventThatIsNotFreshlyAndRightlySignedIsRefused() {
        Request signed = Payment.signed(event);
        List<Request> refused = List.of(
                event,
                signed.without("webhook-id"),
                signed.without("webhook-timestamp"),
                signed.without("webhook-signature"),
                signed.header("webhook-id", "another"),
                signed.header("webhook-timestamp", "yesterday"),
                signed.header("webhook-signature", "nonsense"),
                signed.header("webhook-signature", "v1,"),
                signed.with("data/amount", "1"),
                Payment.signed(event, "whsec_" + Base64.getEncoder().encodeToString(new byte[32]), Instant.now()),
                Payment.signed(event, secret, Instant.now().minusSeconds(360)),
                Payment.signed(event, secret, Instant.now().plusSeconds(360)));

        assertThat(refused).allSatisfy(request -> request.send().isRefused(401, "UNAUTHENTICATED"));

        order.is("PENDING_PAYMENT");
        assertThat(payment.refunds()).isEmpty();
    }

    @Test
    void oneGoodSignatureAmongSeveralIsEnoughAndUnknownFieldsAreIgnored() {
        Request signed = Payment.signed(
                event.with("livemode", "true").with("data/payer", "{ \"name\" : \"Zoë 李\" }"),
                secret,
                Instant.now().minusSeconds(240));

        signed.header("webhook-signature", "v1,b2xkIGtleQ== " + signed.headers().get("webhook-signature"))
                .send()
                .is(200);

        order.is("PAID");
    }
}
