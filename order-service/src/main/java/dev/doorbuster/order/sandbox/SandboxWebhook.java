package dev.doorbuster.order.sandbox;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.runtime.Keyring;
import dev.doorbuster.order.events.SignedPost;
import dev.doorbuster.order.events.WebhookKeys;
import dev.doorbuster.order.payment.PaymentSettings;
import dev.doorbuster.order.payment.WebhookEvent;
import dev.doorbuster.order.payment.WebhookRoutes;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Reports to the real webhook through the gateway, as a provider would. */
@Component
@ConditionalOnBooleanProperty("doorbuster.demo")
class SandboxWebhook {
    /** The {@code providerRef} of the sandbox's payments. */
    static final String REFERENCE = "sandbox";

    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    private final SignedPost post;

    SandboxWebhook(PaymentSettings settings, Keyring keyring, Clock clock) {
        this.post = new SignedPost(
                URI.create(settings.publicUrl() + WebhookRoutes.PATH),
                WebhookKeys.ofPaymentReports(keyring),
                TIMEOUT,
                clock);
    }

    /** Raises a 503 unless the webhook has accepted the report. */
    void report(String type, WebhookEvent.Data data) {
        try {
            post.send(Ids.random("evt_"), StrictJson.MAPPER.writeValueAsString(new WebhookEvent(type, data)));
        } catch (IOException | InterruptedException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw Problem.unavailable("The payment webhook").raise();
        }
    }
}
