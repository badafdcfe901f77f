package dev.doorbuster.order.stripe;

import dev.doorbuster.order.provider.OurIds;
import dev.doorbuster.order.provider.Report;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A Checkout Session, a refund or a dispute, as Stripe sends it. An event has the API version of the shop's webhook
 * endpoint, which the SDK's classes may not fit. So this reads only the few fields that it needs from the JSON. It
 * throws an {@link IllegalArgumentException} if one of them is missing.
 */
record StripeJson(JsonNode json) {
    /** The keys of our metadata. A merchant can search for their values in Stripe's dashboard. */
    static final String ORDER_ID = "doorbuster_order_id";

    static final String PAYMENT_ID = "doorbuster_payment_id";
    static final String REFUND_ID = "doorbuster_refund_id";

    /** A session's payment id, or null if another program has created the session in the same account. */
    @Nullable
    String paymentId() {
        String id = find("client_reference_id");
        id = id == null ? metadata(PAYMENT_ID) : id;
        return id != null && OurIds.isPayment(id) ? id : null;
    }

    Report.OfPayment asPayment(String paymentId) {
        if (isPaid()) {
            return new Report.Paid(paymentId, null, amount("amount_total"), currency(), text("id"), paymentIntent());
        }
        return new Report.Unpaid(paymentId, isExpired() ? Report.Unpaid.State.CLOSED : Report.Unpaid.State.OPEN);
    }

    Report.OfRefund asRefund(String refundId, @Nullable Long atMs) {
        String status = text("status");
        Report.OfRefund.State state = switch (status) {
            case "succeeded" -> Report.OfRefund.State.DONE;
            case "failed", "canceled" -> Report.OfRefund.State.FAILED;
            default -> Report.OfRefund.State.PENDING;
        };
        String failure = state == Report.OfRefund.State.FAILED
                ? json.path("failure_reason").stringValue(status)
                : null;
        return new Report.OfRefund(refundId, state, text("id"), failure, atMs);
    }

    /** A bank's inquiry is a dispute whose status starts with "warning". One that ends without a chargeback is won. */
    Report.Disputed asDispute(long atMs) {
        Report.Disputed.State state = switch (json.path("status").stringValue("")) {
            case "won", "warning_closed" -> Report.Disputed.State.WON;
            // Stripe prevents a chargeback either by blocking the dispute, or by resolving it with the shop's money.
            case "prevented" ->
                json.at("/payment_method_details/card/case_type")
                                .stringValue("")
                                .equals("block")
                        ? Report.Disputed.State.WON
                        : Report.Disputed.State.LOST;
            case "lost" -> Report.Disputed.State.LOST;
            default -> Report.Disputed.State.OPEN;
        };
        String reason = json.path("reason").stringValue("general");
        return new Report.Disputed(
                text("id"), text("payment_intent"), amount("amount"), currency(), reason, state, atMs);
    }

    boolean isPaid() {
        return "paid".equals(find("payment_status"));
    }

    boolean isExpired() {
        return "expired".equals(find("status"));
    }

    /** Stripe's id of the money. A session has it once the buyer has tried to pay. */
    @Nullable
    String paymentIntent() {
        return find("payment_intent");
    }

    @Nullable
    String metadata(String key) {
        return json.path("metadata").path(key).stringValue(null);
    }

    /** In ISO 4217's minor units. */
    long amount(String field) {
        return StripeCurrencies.fromStripe(number(field), currency());
    }

    String currency() {
        return text("currency").toUpperCase(Locale.ROOT);
    }

    Instant created() {
        return Instant.ofEpochSecond(number("created"));
    }

    String text(String field) {
        String text = find(field);
        if (text == null) {
            throw new IllegalArgumentException(field + " must be a string");
        }
        return text;
    }

    @Nullable
    String find(String field) {
        return json.path(field).stringValue(null);
    }

    private long number(String field) {
        if (!json.path(field).isIntegralNumber() || !json.path(field).canConvertToLong()) {
            throw new IllegalArgumentException(field + " must be a whole number");
        }
        return json.path(field).longValue();
    }
}
