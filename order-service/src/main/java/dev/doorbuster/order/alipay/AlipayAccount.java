package dev.doorbuster.order.alipay;

import static dev.doorbuster.order.provider.ProviderException.Kind.AWAY;
import static dev.doorbuster.order.provider.ProviderException.Kind.BAD_KEYS;

import dev.doorbuster.order.provider.DailyBills;
import dev.doorbuster.order.provider.PaymentMethod;
import dev.doorbuster.order.provider.ProviderAccount;
import dev.doorbuster.order.provider.ProviderException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Consumer;

/** The shop's account at Alipay: whether its keys work, and its daily bills. */
record AlipayAccount(AlipaySettings settings, AlipayClient client, Clock clock) implements ProviderAccount {
    private static final long LARGEST_BILL_BYTES = 100L * 1024 * 1024;
    private static final Duration LONGEST_DOWNLOAD = Duration.ofMinutes(2);

    @Override
    public PaymentMethod method() {
        return PaymentMethod.ALIPAY;
    }

    @Override
    public boolean isForTests() {
        return settings.alipayApiUrl().contains(".alipaydev.com");
    }

    /** Alipay says "no such trade" only if it accepts our signature, and it signs that answer. So this proves both keys. */
    @Override
    public void checkKeys() {
        Answer answer = client.call("alipay.trade.query", Map.of("out_trade_no", "doorbuster_key_check"), BAD_KEYS);
        if (!answer.reason().equals("TRADE_NOT_EXIST")) {
            answer.orThrow();
        }
    }

    @Override
    public Instant list(Instant from, Instant to, Runnable awaitTurn, Consumer<Entry> each) {
        LocalDate today = LocalDate.ofInstant(clock.instant(), Formats.BEIJING);
        return DailyBills.list(
                from, to, Formats.BEIJING, day -> day.isBefore(today) && listDay(day, today, awaitTurn, each));
    }

    /** False if the day's bill is not ready. */
    private boolean listDay(LocalDate day, LocalDate today, Runnable awaitTurn, Consumer<Entry> each) {
        awaitTurn.run();
        Answer bill = client.call(
                "alipay.data.dataservice.bill.downloadurl.query",
                Map.of("bill_type", "trade", "bill_date", day.toString(), "secure", "true"));
        return switch (bill.reason()) {
            case "NO_BILL_DATA", "BILL_DATE_BEFORE_REGISTRATION" -> true;
            // This can mean "no trades" or "not yet". A bill is due at nine the next morning, and may be late.
            case "BILL_NOT_EXIST" -> day.plusDays(1).isBefore(today);
            default -> {
                read(bill.orThrow().text("bill_download_url"), day, each);
                yield true;
            }
        };
    }

    /** The address works for only 30 seconds, and is not on the gateway. So the download waits for no turn. */
    private void read(String url, LocalDate day, Consumer<Entry> each) {
        try {
            Path zip = Files.createTempFile("alipay-bill", ".zip");
            try (OutputStream file = Files.newOutputStream(zip)) {
                client.download(URI.create(url), file, LARGEST_BILL_BYTES, LONGEST_DOWNLOAD);
                TradeBill.read(zip, each);
            } finally {
                Files.delete(zip);
            }
        } catch (IOException e) {
            throw new ProviderException(AWAY, "Alipay's bill for " + day + " cannot be read: " + e.getMessage());
        }
    }
}
