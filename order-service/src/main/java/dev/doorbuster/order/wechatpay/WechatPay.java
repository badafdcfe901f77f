package dev.doorbuster.order.wechatpay;

import static dev.doorbuster.order.provider.ProviderException.Kind.AWAY;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.service.payments.nativepay.NativePayService;
import com.wechat.pay.java.service.payments.nativepay.model.CloseOrderRequest;
import com.wechat.pay.java.service.payments.nativepay.model.QueryOrderByOutTradeNoRequest;
import com.wechat.pay.java.service.refund.RefundService;
import com.wechat.pay.java.service.refund.model.AmountReq;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.QueryByOutRefundNoRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import dev.doorbuster.order.provider.ConnectedProvider;
import dev.doorbuster.order.provider.Notice;
import dev.doorbuster.order.provider.PayLink;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.PaymentTerms;
import dev.doorbuster.order.provider.ProviderException;
import dev.doorbuster.order.provider.ProviderRefund;
import dev.doorbuster.order.provider.PublicUrl;
import dev.doorbuster.order.provider.Report;
import dev.doorbuster.order.provider.StartedPayment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

@Component
@ConditionalOnExpression(WechatPaySettings.CONFIGURED)
class WechatPay implements ConnectedProvider {
    /** WeChat Pay wants a minute, counted from when the call arrives. */
    private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(90);

    private static final Duration LONGEST_WINDOW = Duration.ofDays(15);

    private final WechatPaySettings settings;
    private final Clock clock;
    private final String noticeUrl;
    private final StartPayment starts;
    private final ReadNotice notices;

    /** Closing and querying are the same calls for QR codes and for H5. */
    private final NativePayService payments;

    private final RefundService refunds;

    WechatPay(WechatPaySettings settings, PublicUrl publicUrl, Clock clock) {
        this.settings = settings;
        this.clock = clock;
        RSAPublicKeyConfig keys = settings.keys();
        WechatPayHttp http = new WechatPayHttp(keys, settings.wechatPayApiUrl());
        noticeUrl = publicUrl.ofNotices(PaymentMethod.WECHAT_PAY);
        starts = new StartPayment(settings, noticeUrl, http);
        notices = new ReadNotice(settings, keys);
        payments = new NativePayService.Builder().httpClient(http).build();
        refunds = new RefundService.Builder().httpClient(http).build();
    }

    @Override
    public PaymentMethod method() {
        return PaymentMethod.WECHAT_PAY;
    }

    @Override
    public int callsPerSecond() {
        return settings.wechatPayCallsPerSecond();
    }

    @Override
    public boolean takes(String currency) {
        return Reports.CURRENCY.equals(currency);
    }

    @Override
    public Instant deadline(Instant payBy, Instant now) {
        // WeChat Pay takes whole seconds. Rounding up leaves the buyer all of their time.
        return ConnectedProvider.within(payBy, now, SHORTEST_WINDOW, LONGEST_WINDOW.minusMillis(999))
                .plusMillis(999)
                .truncatedTo(ChronoUnit.SECONDS);
    }

    @Override
    public PayLink start(PaymentTerms terms) {
        return starts.start(terms, clock.instant());
    }

    @Override
    public boolean close(StartedPayment payment) {
        CloseOrderRequest request = new CloseOrderRequest();
        request.setMchid(settings.wechatPayMerchantId());
        request.setOutTradeNo(Reports.tradeNumber(payment.id()));
        Supplier<Boolean> close = () -> {
            payments.closeOrder(request);
            return true;
        };
        // Nobody has a link to an order that WeChat Pay does not know.
        Map<String, Boolean> closed = Map.of("ORDER_CLOSED", true, "ORDER_NOT_EXIST", true, "ORDERNOTEXIST", true);
        // The usual refusal is ORDERPAID.
        return ProviderException.unlessRefused(() -> SdkCalls.call(close, closed), false);
    }

    @Override
    public Report.OfPayment query(StartedPayment payment) {
        QueryOrderByOutTradeNoRequest request = new QueryOrderByOutTradeNoRequest();
        request.setMchid(settings.wechatPayMerchantId());
        request.setOutTradeNo(Reports.tradeNumber(payment.id()));
        Report.OfPayment unknown = new Report.Unpaid(payment.id(), Report.Unpaid.State.UNKNOWN);
        Report.OfPayment report = SdkCalls.call(
                () -> Reports.of(payments.queryOrderByOutTradeNo(request)),
                Map.of("ORDER_NOT_EXIST", unknown, "ORDERNOTEXIST", unknown));
        requireAbout(payment.id(), report.paymentId());
        return report;
    }

    @Override
    public Report.OfRefund refund(ProviderRefund refund) {
        AmountReq amount = new AmountReq();
        amount.setRefund(refund.amount());
        amount.setTotal(refund.payment().amount());
        amount.setCurrency(refund.payment().currency());
        CreateRequest request = new CreateRequest();
        request.setOutTradeNo(Reports.tradeNumber(refund.payment().id()));
        request.setOutRefundNo(refund.id());
        request.setNotifyUrl(noticeUrl);
        request.setAmount(amount);
        return SdkCalls.call(() -> report(refund.id(), refunds.create(request)));
    }

    @Override
    public Report.OfRefund query(ProviderRefund refund) {
        return queryRefund(refund.id());
    }

    Report.OfRefund queryRefund(String id) {
        QueryByOutRefundNoRequest request = new QueryByOutRefundNoRequest();
        request.setOutRefundNo(id);
        return SdkCalls.call(
                () -> report(id, refunds.queryByOutRefundNo(request)),
                Map.of(
                        "RESOURCE_NOT_EXISTS",
                        new Report.OfRefund(id, Report.OfRefund.State.UNKNOWN, null, null, null)));
    }

    @Override
    public List<Report> read(Notice notice) {
        return notices.read(notice, clock.instant());
    }

    /** WeChat Pay asks for a minute between two refunds of a payment, and before a query. */
    @Override
    public Duration refundDelay() {
        return Duration.ofMinutes(1);
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.noContent().build();
    }

    private static Report.OfRefund report(String id, Refund answer) {
        requireAbout(id, answer.getOutRefundNo());
        return Reports.ofRefund(id, answer.getRefundId(), answer.getStatus(), answer.getSuccessTime());
    }

    /** An answer's signature does not cover the request, so it would also fit the answer to another request. */
    private static void requireAbout(String asked, String answered) {
        if (!asked.equals(answered)) {
            throw new ProviderException(AWAY, "WeChat Pay's answer is not about " + asked + ".");
        }
    }
}
