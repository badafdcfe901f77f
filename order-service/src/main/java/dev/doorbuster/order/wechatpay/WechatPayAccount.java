package dev.doorbuster.order.wechatpay;

import static dev.doorbuster.order.wechatpay.StartPayment.BEIJING;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.core.exception.ValidationException;
import com.wechat.pay.java.core.http.HttpHeaders;
import com.wechat.pay.java.core.http.JsonRequestBody;
import com.wechat.pay.java.service.billdownload.BillDownloadService;
import com.wechat.pay.java.service.billdownload.DigestBillEntity;
import com.wechat.pay.java.service.billdownload.model.BillType;
import com.wechat.pay.java.service.billdownload.model.GetTradeBillRequest;
import com.wechat.pay.java.service.billdownload.model.QueryBillEntity;
import dev.doorbuster.order.provider.DailyBills;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.ProviderAccount;
import dev.doorbuster.order.provider.ProviderException;
import dev.doorbuster.order.provider.Report;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.stereotype.Component;

@Component
@ConditionalOnExpression(WechatPaySettings.CONFIGURED)
class WechatPayAccount implements ProviderAccount {
    /** In Beijing, on the next day. Before then, "no bill" need not mean that the day had no trades. */
    private static final LocalTime BILLS_ARE_READY = LocalTime.of(10, 0);

    private final WechatPay provider;
    private final Clock clock;
    private final WechatPayHttp http;
    private final BillDownloadService bills;

    /** {@code file} is null for a day without trades. */
    private record Bill(boolean ready, @Nullable QueryBillEntity file) {}

    WechatPayAccount(WechatPaySettings settings, WechatPay provider, Clock clock) {
        this.provider = provider;
        this.clock = clock;
        RSAPublicKeyConfig keys = settings.keys();
        http = new WechatPayHttp(keys, settings.wechatPayApiUrl());
        bills = new BillDownloadService.Builder()
                .httpClient(http)
                .decryptor(keys.createDecryptor())
                .build();
    }

    @Override
    public PaymentMethod method() {
        return PaymentMethod.WECHAT_PAY;
    }

    /** WeChat Pay's echo proves both sides' RSA keys. Only a notice can prove the API v3 key. */
    @Override
    public void checkKeys() {
        HttpHeaders headers = new HttpHeaders(Map.of("Accept", "application/json", "Content-Type", "application/json"));
        JsonRequestBody body = new JsonRequestBody.Builder()
                .body("{\"echo_message\":\"Doorbuster\"}")
                .build();
        SdkCalls.call(() -> {
            try {
                return http.post(headers, "https://api.mch.weixin.qq.com/v3/security/echo", body, Map.class);
            } catch (ValidationException e) {
                throw new ProviderException(ProviderException.Kind.BAD_KEYS, SdkCalls.WRONG_SIGNATURE);
            }
        });
    }

    @Override
    public Instant list(Instant from, Instant to, Runnable awaitTurn, Consumer<Entry> each) {
        return DailyBills.list(from, to, BEIJING, day -> {
            Bill bill = billOf(day, awaitTurn);
            if (bill.file() != null) {
                read(bill.file(), awaitTurn, each);
            }
            return bill.ready();
        });
    }

    private Bill billOf(LocalDate day, Runnable awaitTurn) {
        Bill notYet = new Bill(false, null);
        if (clock.instant().isBefore(day.plusDays(1).atTime(BILLS_ARE_READY).toInstant(BEIJING))) {
            return notYet;
        }
        GetTradeBillRequest request = new GetTradeBillRequest();
        request.setBillDate(day.toString());
        request.setBillType(BillType.ALL);
        awaitTurn.run();
        return SdkCalls.call(
                () -> new Bill(true, bills.getTradeBill(request)),
                Map.of("STATEMENT_CREATING", notYet, "NO_STATEMENT_EXIST", new Bill(true, null)));
    }

    private void read(QueryBillEntity file, Runnable awaitTurn, Consumer<Entry> each) {
        awaitTurn.run();
        DigestBillEntity download = SdkCalls.call(() ->
                new DigestBillEntity(http.download(file.getDownloadUrl()), file.getHashValue(), file.getHashType()));
        TradeBill.read(download, line -> {
            if (line.unfinishedRefund() == null || hasSucceededSince(line.unfinishedRefund(), awaitTurn)) {
                each.accept(line.entry());
            }
        });
    }

    private boolean hasSucceededSince(String refundNumber, Runnable awaitTurn) {
        awaitTurn.run();
        return provider.queryRefund(refundNumber).state() == Report.OfRefund.State.DONE;
    }
}
