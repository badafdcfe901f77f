package dev.doorbuster.order.mail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.order.mail.PlannedMail.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When the mails that wait are due. All orders here are made at the time 0. */
class PlannedMailTest {
    private static final long HOUR_MS = 3_600_000;

    private final PlannedMail reminder = PlannedMail.ofOrder(Kind.REMINDER, "order", "", 0, 5000);

    @Test
    void aReminderComesAtHalfTimeOrAnHourBeforeTheDeadline() {
        assertThat(newsAt(5000, OrderStatus.PENDING_PAYMENT, 10_000)).isEqualTo(News.tell("reminder"));
        assertThat(newsAt(5000, OrderStatus.PENDING_PAYMENT, 24 * HOUR_MS))
                .as("the deadline has been extended")
                .isEqualTo(new News.NotYet(reminder.dueAt(23 * HOUR_MS)));
    }

    @Test
    void aReminderIsNeverSentAfterThePaymentOrTheDeadline() {
        assertThat(newsAt(5000, OrderStatus.PAID, 10_000)).isEqualTo(News.NOTHING);
        assertThat(newsAt(10_000, OrderStatus.PENDING_PAYMENT, 10_000)).isInstanceOf(News.NotYet.class);
        assertThat(newsAt(11_000, OrderStatus.EXPIRED, 10_000)).isEqualTo(News.NOTHING);
    }

    @Test
    void mailsWithoutAnAddressShareARowIfTheyAreDueTogether() {
        List<PlannedMail> mails = IntStream.range(0, 500)
                .mapToObj(n -> PlannedMail.ofOrder(Kind.REMINDER, "order" + n, "", 0, n == 7 ? HOUR_MS : 5000 + n))
                .toList();

        assertThat(AwaitAddresses.bundle(mails))
                .allMatch(AwaitAddresses::isBundle)
                .extracting(bundle -> bundle.detail().split(" ").length + " at " + bundle.dueMs())
                .containsExactlyInAnyOrder("499 at 5000", "1 at 3600000");
    }

    @Test
    void aRowHoldsAtMost500Orders() {
        List<String> orderIds =
                IntStream.range(0, 1001).mapToObj(n -> "order" + n).toList();

        List<PlannedMail> bundles = AwaitAddresses.bundle(orderIds.stream()
                .map(id -> PlannedMail.ofOrder(Kind.REMINDER, id, "", 0, 5000))
                .toList());

        assertThat(bundles).extracting(PlannedMail::id).hasSize(3).doesNotHaveDuplicates();
        assertThat(bundles)
                .extracting(bundle -> List.of(bundle.detail().split(" ")))
                .containsExactly(orderIds.subList(0, 500), orderIds.subList(500, 1000), List.of("order1000"));
    }

    /** A reminder needs neither the refunds nor the sale. */
    private News newsAt(long nowMs, OrderStatus status, long payByMs) {
        Order order =
                new Order(1, "order", "sale", "ann", status, null, "tea", 1, 9, 0, "USD", null, payByMs, null, 0, 0);
        return new FindNews(null).of(reminder, order, () -> null, nowMs);
    }
}
