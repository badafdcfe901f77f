package dev.doorbuster.system.client;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A payment attempt, as the payment provider reports it. */
public record Payment(String orderId, String paymentId, long amount, String currency) {
    public void succeeds() {
        signed(event("payment.succeeded")).send().is(200);
    }

    public void fails() {
        signed(event("payment.failed")).send().is(200);
    }

    /** Not yet signed. */
    public Request event(String type) {
        return Caller.anonymous().post("/webhooks/payments").json(Map.of("type", type, "data", this));
    }

    /** The refunds of this payment's order. */
    public List<JsonNode> refunds() {
        return Caller.admin().get("/admin/refunds?orderId=" + orderId).items();
    }

    /** Signs the body now, under a new event id. */
    public static Request signed(Request event) {
        return signed(event, TestStack.settings().get("DOORBUSTER_WEBHOOK_SECRET"), Instant.now());
    }

    public static Request signed(Request event, String secret, Instant at) {
        String eventId = Caller.unique("msg");
        try {
            return event.header("webhook-id", eventId)
                    .header("webhook-timestamp", String.valueOf(at.getEpochSecond()))
                    .header("webhook-signature", new Webhook(secret).sign(eventId, at.getEpochSecond(), event.body()));
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
