package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.order.mail.MailChannel.Delivery;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Writes and sends mails in order, over one connection, for a few seconds. */
final class SendMails {
    /** No mail is started after this long. */
    private static final Duration SEND_FOR = Duration.ofSeconds(4);

    /** An order can have half a megabyte, so we read only a few at once. */
    private static final int ORDERS_AT_ONCE = 25;

    private static final Duration SHORTEST_RETRY = Duration.ofSeconds(5);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(30);
    private static final Duration RETRY_FOR = Duration.ofDays(5);

    private final FaultLog faults = new FaultLog(SendMails.class);
    private final Supplier<MailChannel> channels;
    private final OrderTable orders;
    private final SaleTable sales;
    private final BuyerEmails emails;
    private final FindNews findNews;
    private final WriteMail writer;
    private final MeterRegistry metrics;
    private final Clock clock;

    SendMails(
            Supplier<MailChannel> channels,
            OrderTable orders,
            SaleTable sales,
            BuyerEmails emails,
            FindNews findNews,
            WriteMail writer,
            MeterRegistry metrics,
            Clock clock) {
        this.channels = channels;
        this.orders = orders;
        this.sales = sales;
        this.emails = emails;
        this.findNews = findNews;
        this.writer = writer;
        this.metrics = metrics;
        this.clock = clock;
    }

    /**
     * How far one call has got.
     *
     * @param handled how many of the mails, from the first, have been dealt with
     * @param waiting those among them that the caller must keep for later, with their new times
     * @param failure why the next one could not be sent, unless the time was simply up
     */
    record Progress(
            int handled,
            List<PlannedMail> waiting,
            @Nullable Exception failure) {}

    Progress send(List<PlannedMail> mails) {
        long startNanos = System.nanoTime();
        List<PlannedMail> waiting = new ArrayList<>();
        int handled = 0;
        if (mails.isEmpty()) {
            return new Progress(0, waiting, null);
        }
        try (MailChannel channel = channels.get()) {
            while (handled < mails.size()) {
                List<PlannedMail> some = mails.subList(handled, Math.min(mails.size(), handled + ORDERS_AT_ONCE));
                Map<String, Order> byId =
                        orders.findAll(some.stream().map(PlannedMail::orderId).toList());
                Map<String, BuyerEmails.Contact> contacts = emails.contacts(some.stream()
                        .map(mail -> buyerOf(mail, byId.get(mail.orderId())))
                        .distinct()
                        .toList());
                for (PlannedMail mail : some) {
                    sendOne(mail, byId.get(mail.orderId()), contacts, channel).ifPresent(waiting::add);
                    handled++;
                    if (System.nanoTime() - startNanos >= SEND_FOR.toNanos()) {
                        return new Progress(handled, waiting, null);
                    }
                }
            }
            return new Progress(handled, waiting, null);
        } catch (IOException | RuntimeException e) {
            // The caller must hear of the mails that have gone out, or every retry would send them again.
            return new Progress(handled, waiting, e);
        }
    }

    /** An erased buyer has no address, and their orders belong to an anonymous id that has none either. */
    private static String buyerOf(PlannedMail mail, @Nullable Order order) {
        return order == null ? mail.buyerId() : order.buyerId();
    }

    /** Returns the mail with a new time if it has to wait. */
    private Optional<PlannedMail> sendOne(
            PlannedMail planned, @Nullable Order order, Map<String, BuyerEmails.Contact> contacts, MailChannel channel)
            throws IOException {
        String buyerId = buyerOf(planned, order);
        BuyerEmails.Contact contact = contacts.get(buyerId);
        if (contact == null) {
            return Optional.empty();
        }
        try {
            News news = findNews.of(planned, order, () -> sales.get(planned.saleId()), clock.millis());
            if (news instanceof News.Tell tell) {
                Mail mail = writer.write(planned, tell, order, new WriteMail.Recipient(buyerId, contact));
                return after(channel.send(mail), planned);
            }
            return news instanceof News.NotYet notYet ? Optional.of(notYet.mail()) : Optional.empty();
        } catch (JacksonException | IllegalArgumentException e) {
            // A damaged order, or a payment in a currency that does not exist, must not hold up all later mails.
            faults.warn("The mail about order " + planned.orderId() + " cannot be written", e);
            return Optional.empty();
        }
    }

    private Optional<PlannedMail> after(Delivery delivery, PlannedMail planned) {
        long nowMs = clock.millis();
        Delivery outcome =
                delivery == Delivery.DEFERRED && planned.isOlderThan(RETRY_FOR, nowMs) ? Delivery.REFUSED : delivery;
        String label = outcome.name().toLowerCase(Locale.ROOT);
        metrics.counter("doorbuster.mails", "outcome", label).increment();
        if (outcome != Delivery.SENT) {
            faults.warn("The mail about order " + planned.orderId() + " was " + label);
        }
        return outcome == Delivery.DEFERRED
                ? Optional.of(planned.afterPause(nowMs, SHORTEST_RETRY, LONGEST_RETRY))
                : Optional.empty();
    }
}
