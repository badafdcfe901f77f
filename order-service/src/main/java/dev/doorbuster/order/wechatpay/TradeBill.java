package dev.doorbuster.order.wechatpay;

import static dev.doorbuster.order.provider.ProviderException.Kind.AWAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.wechat.pay.java.service.billdownload.DigestBillEntity;
import dev.doorbuster.order.provider.OurIds;
import dev.doorbuster.order.provider.ProviderAccount.Entry;
import dev.doorbuster.order.provider.ProviderAccount.Kind;
import dev.doorbuster.order.provider.ProviderException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * One day's payments and refunds, as WeChat Pay lists them. A header is followed by the rows, in which each value starts
 * with a backtick, and then by two lines of totals. Amounts are in yuan, and times are Beijing's.
 */
final class TradeBill {
    private static final String TOTALS = "总交易单数";
    private static final String STATE = "交易状态";
    private static final String CURRENCY = "货币种类";
    private static final String TRANSACTION = "微信订单号";
    private static final String TRADE_NUMBER = "商户订单号";
    private static final String ATTACHED = "商户数据包";
    private static final String ORDER_AMOUNT = "订单金额";
    private static final String REFUND_REFERENCE = "微信退款单号";
    private static final String REFUND_NUMBER = "商户退款单号";
    private static final String REFUND_STATE = "退款状态";
    private static final String REFUND_AMOUNT = "申请退款金额";

    /**
     * @param unfinishedRefund the merchant's number of a refund that had not succeeded when the bill was made. No later
     *     bill says how it ended.
     */
    record Line(Entry entry, @Nullable String unfinishedRefund) {}

    private TradeBill() {}

    /** The hash can be checked only at the end, after the lines have been handed over. */
    static void read(DigestBillEntity bill, Consumer<Line> each) {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(bill.getInputStream(), UTF_8))) {
            CSVFormat format = CSVFormat.DEFAULT
                    .builder()
                    .setHeader(
                            Objects.requireNonNullElse(text.readLine(), TOTALS).split(",", -1))
                    .setDelimiter(",`")
                    .setQuote(null)
                    .get();
            boolean inTotals = false;
            for (CSVRecord row : format.parse(text)) {
                inTotals |= row.get(0).startsWith(TOTALS);
                if (!inTotals) {
                    line(row).ifPresent(each);
                }
            }
        } catch (IOException e) {
            throw new ProviderException(AWAY, "WeChat Pay's bill cannot be read: " + e);
        }
        if (!bill.verifyHash()) {
            throw new ProviderException(AWAY, "WeChat Pay's bill does not match its hash.");
        }
    }

    private static Optional<Line> line(CSVRecord row) {
        try {
            return switch (row.get(STATE)) {
                case "SUCCESS" -> Optional.of(payment(row));
                case "REFUND" -> Optional.of(refund(row));
                default -> Optional.empty();
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new ProviderException(
                    AWAY, "Row " + row.getRecordNumber() + " of WeChat Pay's bill is not in the expected layout.");
        }
    }

    private static Line payment(CSVRecord row) {
        String id = Reports.paymentId(row.get(TRADE_NUMBER));
        boolean ours = id.equals(row.get(ATTACHED));
        return new Line(entry(row, Kind.PAYMENT, ours ? id : null, TRANSACTION, ORDER_AMOUNT), null);
    }

    private static Line refund(CSVRecord row) {
        String number = row.get(REFUND_NUMBER);
        boolean ours = OurIds.isRefund(number);
        return new Line(
                entry(row, Kind.REFUND, ours ? number : null, REFUND_REFERENCE, REFUND_AMOUNT),
                row.get(REFUND_STATE).equals("SUCCESS") ? null : number);
    }

    private static Entry entry(
            CSVRecord row, Kind kind, @Nullable String id, String referenceColumn, String amountColumn) {
        long fen = new BigDecimal(row.get(amountColumn)).movePointRight(2).longValueExact();
        Instant at = LocalDateTime.parse(row.get(0).replace("`", "").replace(' ', 'T'))
                .toInstant(StartPayment.BEIJING);
        return new Entry(kind, id, row.get(referenceColumn), row.get(TRANSACTION), fen, row.get(CURRENCY), at);
    }
}
