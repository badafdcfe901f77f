package dev.doorbuster.order.alipay;

import static dev.doorbuster.order.provider.ProviderException.Kind.AWAY;
import static dev.doorbuster.order.provider.ProviderException.Kind.REFUSED;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.order.provider.ConnectedProvider;
import dev.doorbuster.order.provider.Notice;
import dev.doorbuster.order.provider.OurIds;
import dev.doorbuster.order.provider.PayLink;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.PaymentTerms;
import dev.doorbuster.order.provider.ProviderException;
import dev.doorbuster.order.provider.ProviderRefund;
import dev.doorbuster.order.provider.PublicUrl;
import dev.doorbuster.order.provider.Report;
import dev.doorbuster.order.provider.StartedPayment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** Payments and refunds at Alipay. Alipay calls a payment a trade, and knows it by our id as its {@code out_trade_no}. */
record AlipayPayments(AlipaySettings settings, AlipayClient client, PublicUrl publicUrl) implements ConnectedProvider {
    /** Alipay takes deadlines from one minute to 15 days away. The margins are for opening the page, and for the clocks. */
    private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(90);

    private static final Duration LONGEST_WINDOW = Duration.ofDays(15).minusMinutes(1);
    private static final long MOST_FEN = 10_000_000_000L;
    private static final int LONGEST_RETURN_URL = 256;

    /** A trade is finished once it is too old to be refunded. */
    private static final Set<String> PAID = Set.of("TRADE_SUCCESS", "TRADE_FINISHED");

    @Override
    public PaymentMethod method() {
        return PaymentMethod.ALIPAY;
    }

    @Override
    public int callsPerSecond() {
        return settings.alipayCallsPerSecond();
    }

    @Override
    public boolean takes(String currency) {
        return currency.equals(Formats.CURRENCY);
    }

    @Override
    public boolean callsToStart() {
        return false;
    }

    @Override
    public Instant deadline(Instant payBy, Instant now) {
        return ConnectedProvider.within(payBy, now, SHORTEST_WINDOW, LONGEST_WINDOW);
    }

    @Override
    public PayLink start(PaymentTerms terms) {
        // Alipay would say so only to the buyer, on a page with no way back.
        if (!takes(terms.currency()) || terms.amount() < 1 || terms.amount() > MOST_FEN) {
            throw new ProviderException(REFUSED, "Alipay takes from 0.01 to 100,000,000 CNY.");
        }
        if (terms.returnUrl().length() > LONGEST_RETURN_URL) {
            throw new ProviderException(
                    REFUSED, "Alipay takes a returnUrl of at most " + LONGEST_RETURN_URL + " characters.");
        }
        String subject = Formats.subject(terms.description());
        Map<String, String> trade = new HashMap<>();
        trade.put("out_trade_no", terms.id());
        trade.put("total_amount", Formats.yuan(terms.amount()));
        trade.put("subject", subject.isEmpty() ? Formats.subject(terms.orderId()) : subject);
        trade.put("time_expire", Formats.TIME.format(terms.deadline()));
        trade.put("product_code", terms.mobile() ? "QUICK_WAP_WAY" : "FAST_INSTANT_TRADE_PAY");
        if (terms.mobile()) {
            trade.put("quit_url", terms.returnUrl());
        }
        return PayLink.toPage(client.link(
                terms.mobile() ? "alipay.trade.wap.pay" : "alipay.trade.page.pay",
                trade,
                Map.of("return_url", terms.returnUrl(), "notify_url", publicUrl.ofNotices(method()))));
    }

    /** Alipay refuses if the trade is paid or closed. It also refuses until a buyer has logged in, and the URL then still works. */
    @Override
    public boolean close(StartedPayment payment) {
        return call("alipay.trade.close", payment, Map.of()).succeeded();
    }

    @Override
    public Report.OfPayment query(StartedPayment payment) {
        Answer trade = call("alipay.trade.query", payment, Map.of());
        if (trade.reason().equals("TRADE_NOT_EXIST")) {
            return new Report.Unpaid(payment.id(), Report.Unpaid.State.UNKNOWN);
        }
        String status = trade.orThrow().text("trade_status");
        boolean closed = status.equals("TRADE_CLOSED");
        // A full refund also closes a trade. If Doorbuster has never seen that trade paid, the refund was made by hand,
        // and the order must not count as paid.
        if (PAID.contains(status) || (closed && trade.text("trade_no").equals(payment.transaction()))) {
            try {
                return paid(payment.id(), trade::text);
            } catch (NumberFormatException e) {
                throw new ProviderException(AWAY, "Alipay's answer names no amount.");
            }
        }
        return new Report.Unpaid(payment.id(), closed ? Report.Unpaid.State.CLOSED : Report.Unpaid.State.OPEN);
    }

    /** A success says only that Alipay has the request. {@code fund_change} says that this call has moved the money. */
    @Override
    public Report.OfRefund refund(ProviderRefund refund) {
        Answer answer = call(
                "alipay.trade.refund",
                refund.payment(),
                Map.of("out_request_no", refund.id(), "refund_amount", Formats.yuan(refund.amount())));
        boolean done = answer.orThrow().text("fund_change").equals("Y");
        return report(refund.id(), done ? Report.OfRefund.State.DONE : Report.OfRefund.State.PENDING);
    }

    /** Alipay gives no status for a refund that it never got, that has failed, or that is under way. Each may be sent again. */
    @Override
    public Report.OfRefund query(ProviderRefund refund) {
        Answer answer =
                call("alipay.trade.fastpay.refund.query", refund.payment(), Map.of("out_request_no", refund.id()));
        boolean done = !answer.reason().equals("TRADE_NOT_EXIST")
                && answer.orThrow().text("refund_status").equals("REFUND_SUCCESS");
        return report(refund.id(), done ? Report.OfRefund.State.DONE : Report.OfRefund.State.UNKNOWN);
    }

    /** A notice gives a trade's status. After a refund, it also names that refund. */
    @Override
    public List<Report> read(Notice notice) {
        Map<String, String> fields = client.verifiedNotice(notice.body());
        UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
        String paymentId = field.apply("out_trade_no");
        String refundId = field.apply("out_biz_no");
        List<Report> reports = new ArrayList<>();
        if (OurIds.isPaymentOrRefund(paymentId) && PAID.contains(field.apply("trade_status"))) {
            try {
                reports.add(paid(paymentId, field));
            } catch (NumberFormatException e) {
                throw Problem.invalid("total_amount must be an amount in yuan.").raise();
            }
        }
        if (OurIds.isPaymentOrRefund(refundId) && !field.apply("gmt_refund").isEmpty()) {
            reports.add(report(refundId, Report.OfRefund.State.DONE));
        }
        return reports;
    }

    /** Alipay asks for 3 s between two refunds of a trade, and for 10 s before a query. */
    @Override
    public Duration refundDelay() {
        return Duration.ofSeconds(10);
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body("success");
    }

    private Answer call(String method, StartedPayment payment, Map<String, String> more) {
        Map<String, String> content = new HashMap<>(more);
        content.put("out_trade_no", payment.id());
        Answer answer = client.call(method, content);
        // A signature does not say which call an answer belongs to.
        for (String id : List.of("out_trade_no", "out_request_no")) {
            if (!answer.text(id).isEmpty()
                    && content.containsKey(id)
                    && !answer.text(id).equals(content.get(id))) {
                throw new ProviderException(AWAY, "Alipay's answer is about another payment or refund.");
            }
        }
        return answer;
    }

    /** {@code total_amount} is what we asked for. The buyer may have paid a part of it with Alipay's coupons. */
    private static Report.Paid paid(String paymentId, UnaryOperator<String> field) {
        long amount = Formats.fen(field.apply("total_amount"));
        return new Report.Paid(paymentId, null, amount, Formats.CURRENCY, null, field.apply("trade_no"));
    }

    /** Alipay gives a refund no id of its own. */
    private static Report.OfRefund report(String refundId, Report.OfRefund.State state) {
        return new Report.OfRefund(refundId, state, null, null, null);
    }
}
