package dev.doorbuster.order.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.runtime.Keyring;
import dev.doorbuster.order.events.WebhookKeys;
import dev.doorbuster.order.refund.CloseRefund;
import dev.doorbuster.order.refund.Refund;
import dev.doorbuster.order.refund.RefundReport;
import dev.doorbuster.order.search.SearchQueue;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class WebhookRoutes {
    public static final String PATH = "/api/v1/webhooks/payments";
    private static final String PAYMENT_SUCCEEDED = "payment.succeeded";
    private static final Map<String, Boolean> RECEIVED = Map.of("received", true);
    private static final List<String> SIGNED_HEADERS = List.of("webhook-id", "webhook-timestamp", "webhook-signature");

    private final WebhookKeys webhook;
    private final ReceivePayment receive;
    private final PaymentTable payments;
    private final Clock clock;
    private final CloseRefund closeRefund;
    private final FindReportedRefund reportedRefund;
    private final SearchQueue search;

    WebhookRoutes(
            Keyring keyring,
            ReceivePayment receive,
            PaymentTable payments,
            Clock clock,
            CloseRefund closeRefund,
            FindReportedRefund reportedRefund,
            SearchQueue search) {
        this.search = search;
        this.closeRefund = closeRefund;
        this.reportedRefund = reportedRefund;
        this.webhook = WebhookKeys.ofPaymentReports(keyring);
        this.receive = receive;
        this.payments = payments;
        this.clock = clock;
    }

    @PostMapping(PATH)
    Map<String, Boolean> receive(HttpServletRequest request) throws IOException {
        WebhookEvent event = read(request::getHeader, request.getInputStream().readAllBytes());
        WebhookEvent.Data data = Objects.requireNonNull(event.data());
        switch (String.valueOf(event.type())) {
            case PAYMENT_SUCCEEDED -> receive.receive(List.of(data.toPayment()));
            case "payment.failed" -> fail(data);
            case "refund.succeeded" -> close(data, new RefundReport(Refund.Status.DONE, event.timestampMs()));
            case "refund.failed" -> close(data, new RefundReport(Refund.Status.FAILED, event.timestampMs()));
            default ->
                throw Problem.invalid(
                                "type must be payment.succeeded, payment.failed, refund.succeeded or refund.failed")
                        .raise();
        }
        return RECEIVED;
    }

    /** The other types of event are rare, and take the ordinary route. */
    @Bean
    BatchHandler paymentReportsInBatches() {
        return new BatchHandler(
                RequestBatch.Kind.PAYMENT_REPORTS,
                requests -> Outcomes.of(requests)
                        .each(request -> {
                            WebhookEvent event = read(request.headers()::get, request.bodyBytes());
                            if (!PAYMENT_SUCCEEDED.equals(event.type())) {
                                throw Outcomes.sendAlone();
                            }
                            return Objects.requireNonNull(event.data()).toPayment();
                        })
                        .together(reported -> {
                            receive.receive(reported);
                            return Outcomes.of(Collections.nCopies(reported.size(), RECEIVED));
                        })
                        .answers(200));
    }

    /** Raises a problem unless the event is signed and has data. */
    private WebhookEvent read(Function<String, @Nullable String> header, byte[] body) {
        verify(header, body);
        WebhookEvent event = StrictJson.read(body, WebhookEvent.class);
        if (event.data() == null) {
            throw Problem.invalid("data is required").raise();
        }
        return event;
    }

    private void verify(Function<String, @Nullable String> header, byte[] body) {
        Map<String, List<String>> headers = new HashMap<>();
        for (String name : SIGNED_HEADERS) {
            String value = header.apply(name);
            if (value == null) {
                throw Problem.unauthenticated("The header " + name + " is missing.")
                        .raise();
            }
            headers.put(name, List.of(value));
        }
        try {
            webhook.verify(new String(body, UTF_8), headers);
        } catch (WebhookVerificationException | IllegalArgumentException e) {
            throw Problem.unauthenticated("The webhook's signature or timestamp is not valid: " + e.getMessage())
                    .raise();
        }
    }

    /** A payment that Doorbuster did not start is recorded too, if the report has its order, amount and currency. */
    private void fail(WebhookEvent.Data data) {
        data.paymentIfDescribed().ifPresent(payment -> payments.startOrLock(payment, clock.millis()));
        payments.failIfStarted(data.requirePaymentId(), data.providerRefAsText(), clock.millis());
        // Support can search for the reference of a failed payment too.
        Payment failed = data.providerRef() == null ? null : payments.find(data.requirePaymentId());
        if (failed != null) {
            search.add(List.of(failed.orderId()));
        }
    }

    private void close(WebhookEvent.Data data, RefundReport report) {
        closeRefund.close(reportedRefund.of(data, report), report);
    }
}
