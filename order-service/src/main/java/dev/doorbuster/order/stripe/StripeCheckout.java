package dev.doorbuster.order.stripe;

import static dev.doorbuster.order.provider.ProviderException.unlessRefused;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.stripe.net.RequestOptions;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import dev.doorbuster.order.provider.ConnectedProvider;
import dev.doorbuster.order.provider.Notice;
import dev.doorbuster.order.provider.PayLink;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.PaymentTerms;
import dev.doorbuster.order.provider.ProviderException;
import dev.doorbuster.order.provider.ProviderRefund;
import dev.doorbuster.order.provider.Report;
import dev.doorbuster.order.provider.StartedPayment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * A payment is one Checkout Session, on a page that Stripe hosts. Its reference is the session's id, and its transaction
 * the id of the session's PaymentIntent.
 */
final class StripeCheckout implements ConnectedProvider {
    /** A session lasts from 30 minutes to 24 hours. Five minutes are left for a repeated call, and for clocks that differ. */
    private static final Duration SHORTEST = Duration.ofMinutes(35);

    private static final Duration LONGEST = Duration.ofHours(24).minusMinutes(5);
    private static final int LONGEST_NAME = 250;

    /** By the refund's id. Forgetting one only means that its first key is tried again. */
    private final Cache<String, Integer> failedCalls =
            Caffeine.newBuilder().maximumSize(10_000).build();

    private final StripeApi api;
    private final StripeNotices notices;
    private final int callsPerSecond;

    StripeCheckout(StripeSettings settings, Clock clock) {
        this.api = new StripeApi(settings);
        this.notices = new StripeNotices(settings, clock);
        this.callsPerSecond = settings.stripeCallsPerSecond();
    }

    @Override
    public PaymentMethod method() {
        return PaymentMethod.STRIPE;
    }

    @Override
    public int callsPerSecond() {
        return callsPerSecond;
    }

    @Override
    public boolean takes(String currency) {
        return StripeCurrencies.takes(currency);
    }

    @Override
    public Instant deadline(Instant payBy, Instant now) {
        return ConnectedProvider.within(payBy, now, SHORTEST, LONGEST).truncatedTo(ChronoUnit.SECONDS);
    }

    /** Stripe refuses a repeat whose parameters differ, so they may depend on nothing but the terms. */
    @Override
    public PayLink start(PaymentTerms terms) {
        SessionCreateParams session = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addLineItem(wholeOrder(terms))
                // A card pays at once. A bank debit or a voucher would take days, and the order's units cannot wait.
                .addPaymentMethodType(SessionCreateParams.PaymentMethodType.CARD)
                // The buyer pays the amount that the shop has shown, and not one in their own currency.
                .setAdaptivePricing(SessionCreateParams.AdaptivePricing.builder()
                        .setEnabled(false)
                        .build())
                .setExpiresAt(terms.deadline().getEpochSecond())
                .setSuccessUrl(terms.returnUrl())
                .setCancelUrl(terms.returnUrl())
                .setClientReferenceId(terms.id())
                .putMetadata(StripeJson.ORDER_ID, terms.orderId())
                .putMetadata(StripeJson.PAYMENT_ID, terms.id())
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .setDescription("Order " + terms.orderId())
                        .putMetadata(StripeJson.ORDER_ID, terms.orderId())
                        .putMetadata(StripeJson.PAYMENT_ID, terms.id())
                        .build())
                .build();
        return api.call(
                stripe -> stripe.checkout().sessions().create(session, onlyOnce(terms.id())),
                created -> new PayLink(created.text("url"), false, created.text("id"), null));
    }

    /** Stripe expires only an open session. Its refusal has no code that tells a paid session from an expired one. */
    @Override
    public boolean close(StartedPayment payment) {
        String session = payment.reference();
        // Without a reference, the answer to the start was lost. Then nobody has the session's URL either.
        return session == null
                || unlessRefused(
                        () -> api.call(stripe -> stripe.checkout().sessions().expire(session), StripeJson::isExpired),
                        false);
    }

    @Override
    public Report.OfPayment query(StartedPayment payment) {
        String session = payment.reference();
        Report.OfPayment unknown = new Report.Unpaid(payment.id(), Report.Unpaid.State.UNKNOWN);
        return session == null
                ? unknown
                : unlessRefused(
                        () -> api.call(
                                stripe -> stripe.checkout().sessions().retrieve(session),
                                found -> found.asPayment(payment.id())),
                        unknown);
    }

    /** Stripe may forget an idempotency key after 24 hours. A later repeat is safe only if a query has found nothing. */
    @Override
    public Report.OfRefund refund(ProviderRefund refund) {
        RefundCreateParams params = RefundCreateParams.builder()
                .setPaymentIntent(paymentIntentOf(refund))
                .setAmount(StripeCurrencies.toStripe(
                        refund.amount(), refund.payment().currency()))
                .putMetadata(StripeJson.REFUND_ID, refund.id())
                .build();
        try {
            return api.call(
                    stripe -> stripe.refunds().create(params, onlyOnce(keyOf(refund))),
                    created -> created.asRefund(refund.id(), null));
        } catch (ProviderException failure) {
            if (failure.kind() == ProviderException.Kind.AWAY) {
                failedCalls.asMap().merge(refund.id(), 1, Integer::sum);
            }
            throw failure;
        }
    }

    /**
     * Stripe repeats its answer to a key for 24 hours, even an error of its own. A refund of a whole payment can safely
     * take another key after every third failure, because Stripe never returns more than was paid. A partial one cannot.
     */
    private String keyOf(ProviderRefund refund) {
        int round = failedCalls.asMap().getOrDefault(refund.id(), 0) / 3;
        return round == 0 || refund.amount() < refund.payment().amount() ? refund.id() : refund.id() + "-" + round;
    }

    @Override
    public Report.OfRefund query(ProviderRefund refund) {
        String reference = refund.reference();
        Report.OfRefund unknown = new Report.OfRefund(refund.id(), Report.OfRefund.State.UNKNOWN, null, null, null);
        return unlessRefused(
                () -> reference == null
                        ? findByOurId(refund).orElse(unknown)
                        : api.call(
                                stripe -> stripe.refunds().retrieve(reference),
                                found -> found.asRefund(refund.id(), null)),
                unknown);
    }

    private Optional<Report.OfRefund> findByOurId(ProviderRefund refund) {
        RefundListParams.Builder ofPayment = RefundListParams.builder()
                .setPaymentIntent(paymentIntentOf(refund))
                .setLimit(StripeApi.PAGE_SIZE);
        List<Report.OfRefund> found = new ArrayList<>();
        api.list(
                (stripe, after) ->
                        stripe.refunds().list(ofPayment.setStartingAfter(after).build()),
                // The caller has waited for one turn, and only a payment's 101st refund needs a second page.
                () -> {},
                listed -> refund.id().equals(listed.metadata(StripeJson.REFUND_ID))
                        ? Optional.of(listed.asRefund(refund.id(), null))
                        : Optional.empty(),
                found::add);
        return found.stream().findFirst();
    }

    @Override
    public List<Report> read(Notice notice) {
        return notices.read(notice);
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body("{\"received\":true}");
    }

    /** One line has the order's total, so Stripe has no discounts or shipping to add up in its own way. */
    private static LineItem wholeOrder(PaymentTerms terms) {
        String name = terms.description().isBlank() ? "Order " + terms.orderId() : terms.description();
        int[] kept = name.strip().codePoints().limit(LONGEST_NAME).toArray();
        return LineItem.builder()
                .setQuantity(1L)
                .setPriceData(LineItem.PriceData.builder()
                        .setCurrency(terms.currency().toLowerCase(Locale.ROOT))
                        .setUnitAmount(StripeCurrencies.toStripe(terms.amount(), terms.currency()))
                        .setProductData(LineItem.PriceData.ProductData.builder()
                                .setName(new String(kept, 0, kept.length))
                                .build())
                        .build())
                .build();
    }

    private static RequestOptions onlyOnce(String id) {
        return RequestOptions.builder().setIdempotencyKey(id).build();
    }

    private static String paymentIntentOf(ProviderRefund refund) {
        String paymentIntent = refund.payment().transaction();
        if (paymentIntent == null) {
            throw new ProviderException(ProviderException.Kind.REFUSED, "Stripe has named no PaymentIntent to refund.");
        }
        return paymentIntent;
    }
}
