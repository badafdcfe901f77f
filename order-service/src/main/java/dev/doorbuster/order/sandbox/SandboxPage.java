package dev.doorbuster.order.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.order.payment.Payment;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.util.HtmlUtils;

/** The sandbox's one page, in the storefront's look and in the language that the shopper chose there. */
final class SandboxPage {
    static final String POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self';"
            + " base-uri 'none'; frame-ancestors 'none'";
    private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

    private final String template;

    SandboxPage() throws IOException {
        template = new ClassPathResource("sandbox.html").getContentAsString(UTF_8);
    }

    /** Say that the buyer starts a payment, and then changes the country in another tab. The total is then another. */
    static boolean isOutdated(Payment payment, Order order) {
        return payment.status() != Payment.Status.SUCCEEDED && payment.amount() != order.total();
    }

    String render(Payment payment, Order order, boolean paidTheOrder, String language) {
        ResourceBundle texts = ResourceBundle.getBundle(
                "sandbox",
                language.equals("zh") ? Locale.CHINESE : Locale.ROOT,
                ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES));
        int digits = Math.max(0, Currency.getInstance(order.currency()).getDefaultFractionDigits());
        boolean succeeded = payment.status() == Payment.Status.SUCCEEDED;
        boolean outdated = isOutdated(payment, order);
        String outcome = "open";
        if (succeeded) {
            outcome = paidTheOrder && order.status() == OrderStatus.PAID ? "paid" : "refund";
        } else if (outdated) {
            outcome = "outdated";
        } else if (payment.status() == Payment.Status.FAILED) {
            outcome = "declined";
        }
        Map<String, String> values = Map.of(
                "amount",
                BigDecimal.valueOf(payment.amount(), digits) + " " + order.currency(),
                "orderId",
                order.id(),
                "outcome",
                outdated ? "warn" : outcome,
                "message",
                texts.getString(outcome),
                "hidden",
                succeeded || outdated ? "hidden" : "",
                "backStyle",
                succeeded || outdated ? "primary" : "quiet");
        return BLANK.matcher(template).replaceAll(blank -> {
            String value = values.get(blank.group(1));
            return Matcher.quoteReplacement(
                    HtmlUtils.htmlEscape(value != null ? value : texts.getString(blank.group(1)), UTF_8.name()));
        });
    }
}
