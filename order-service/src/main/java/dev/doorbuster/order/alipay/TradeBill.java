package dev.doorbuster.order.alipay;

import dev.doorbuster.order.provider.OurIds;
import dev.doorbuster.order.provider.ProviderAccount.Entry;
import dev.doorbuster.order.provider.ProviderAccount.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads a day's bill, row by row. It is a ZIP with a CSV file of details and one of totals, and its text is in GBK. */
final class TradeBill {
    private static final Charset GBK = Charset.forName("GBK");
    private static final String DETAILS = "业务明细";
    private static final String TOTALS = "汇总";

    private static final String TRADE_NO = "支付宝交易号";
    private static final String PAYMENT_ID = "商户订单号";
    private static final String KIND = "业务类型";
    private static final String ENDED_AT = "完成时间";
    private static final String AMOUNT = "订单金额（元）";
    private static final String REFUND_ID = "退款批次号/请求号";
    private static final Map<String, Kind> KINDS = Map.of("交易", Kind.PAYMENT, "退款", Kind.REFUND);

    /** Ids end in a tab, so that spreadsheets keep them as text. Quotes are plain text, so a stray one hides no rows. */
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setCommentMarker('#')
            .setQuote(null)
            .setTrim(true)
            .setHeader()
            .setAllowMissingColumnNames(true)
            .get();

    private TradeBill() {}

    static void read(Path file, Consumer<Entry> each) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile(), GBK)) {
            List<? extends ZipEntry> details = zip.stream()
                    .filter(part ->
                            part.getName().contains(DETAILS) && !part.getName().contains(TOTALS))
                    .toList();
            if (details.isEmpty()) {
                throw new IOException("it has no file of details.");
            }
            for (ZipEntry part : details) {
                readRows(zip.getInputStream(part), each);
            }
        }
    }

    private static void readRows(InputStream csv, Consumer<Entry> each) throws IOException {
        try (CSVParser rows = CSVParser.parse(csv, GBK, FORMAT)) {
            if (!rows.getHeaderNames().containsAll(List.of(TRADE_NO, PAYMENT_ID, KIND, ENDED_AT, AMOUNT, REFUND_ID))) {
                throw new IOException("it lacks a column.");
            }
            for (CSVRecord row : rows) {
                Entry entry = entryOf(row);
                if (entry != null) {
                    each.accept(entry);
                }
            }
        }
    }

    private static @Nullable Entry entryOf(CSVRecord row) throws IOException {
        try {
            Kind kind = KINDS.get(row.get(KIND));
            if (kind == null) {
                return null;
            }
            String id = row.get(kind == Kind.PAYMENT ? PAYMENT_ID : REFUND_ID);
            return new Entry(
                    kind,
                    OurIds.isPaymentOrRefund(id) ? id : null,
                    kind == Kind.PAYMENT || id.isEmpty() ? row.get(TRADE_NO) : id,
                    row.get(TRADE_NO),
                    Math.abs(Formats.fen(row.get(AMOUNT))),
                    Formats.CURRENCY,
                    Formats.TIME.parse(row.get(ENDED_AT), Instant::from));
        } catch (IllegalArgumentException | DateTimeException malformed) {
            if (row.isSet(PAYMENT_ID) && OurIds.isPaymentOrRefund(row.get(PAYMENT_ID))) {
                throw new IOException("the row of " + row.get(PAYMENT_ID) + " is malformed.");
            }
            // Another program's subject can hold a comma, which shifts the columns. Ours never do.
            return null;
        }
    }
}
