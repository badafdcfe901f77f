package dev.doorbuster.cli.rehearsal.crowd;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;

/** Writes the signed callbacks that a shop's payment provider would send. */
public final class PaymentProvider {

    private final Webhook signer;
    private final Clock clock;

    /** @throws IllegalArgumentException if the secret is not a Standard Webhooks one */
    public PaymentProvider(String secret, Clock clock) {
        try {
            this.signer = new Webhook(secret);
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalArgumentException("the secret is empty", e);
        }
        this.clock = clock;
    }

    public Call succeeded(String orderId, String paymentId, long amount, String currency) {
        var data = Map.of("orderId", orderId, "paymentId", paymentId, "amount", amount, "currency", currency);
        Call call = Call.post(Step.CALLBACK, "/api/v1/webhooks/payments")
                .json(Map.of("type", "payment.succeeded", "data", data));
        String eventId = "rehearsal-" + paymentId;
        long now = clock.instant().getEpochSecond();
        try {
            return call.header("webhook-id", eventId)
                    .header("webhook-timestamp", Long.toString(now))
                    .header("webhook-signature", signer.sign(eventId, now, Objects.requireNonNull(call.body())));
        } catch (WebhookSigningException e) {
            throw new IllegalStateException("a payment callback could not be signed: " + e.getMessage(), e);
        }
    }
}
