package dev.doorbuster.order.mail;

import dev.doorbuster.common.request.Ids;
import dev.doorbuster.order.events.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A reason to write to a buyer. The text is written only when the mail is sent, so that it says what is true then.
 *
 * @param orderId for a lost ticket, the order that it would get if its turn still came
 * @param saleId empty unless the event names a sale
 * @param buyerId empty unless it is about a lost ticket; an order knows its own buyer
 * @param detail the SKU of a lost ticket, the tracking number of a shipment, the id of a refund, or the orders of a
 *     {@linkplain AwaitAddresses bundle}
 * @param sinceMs the time of the event
 * @param dueMs when to look at it next
 */
record PlannedMail(
        String id, Kind kind, String orderId, String saleId, String buyerId, String detail, long sinceMs, long dueMs) {
    private static final Duration EARLIEST_REMINDER = Duration.ofHours(1);

    enum Kind {
        TURN,
        REMINDER,
        LOST,
        /** A lost ticket that stays in line, in case a unit comes back. */
        RESERVE,
        PAID,
        SHIPPED,
        REFUND
    }

    /** The mail that an event calls for at once, if any. */
    static Optional<PlannedMail> of(Event event) {
        JsonNode data = event.data();
        String outcome = data.path("outcome").asString("");
        return switch (event.type()) {
            case "order.created" -> outcome.equals("WON") ? about(event, Kind.TURN, "") : Optional.empty();
            case "order.paid" -> about(event, Kind.PAID, "");
            case "order.shipped" ->
                about(event, Kind.SHIPPED, data.at("/shipment/trackingNumber").asString(""));
            case "refund.due" -> about(event, Kind.REFUND, data.path("refundId").asString(""));
            case "ticket.lost" ->
                about(
                        event,
                        outcome.equals("WAITING") ? Kind.RESERVE : Kind.LOST,
                        data.path("sku").asString(""));
            default -> Optional.empty();
        };
    }

    private static Optional<PlannedMail> about(Event event, Kind kind, String detail) {
        JsonNode data = event.data();
        long atMs = event.at().toEpochMilli();
        return Optional.of(new PlannedMail(
                event.id(),
                kind,
                data.path("orderId").asString(""),
                data.path("saleId").asString(""),
                isOfLostTicket(kind) ? data.path("buyerId").asString("") : "",
                detail,
                atMs,
                atMs));
    }

    /** The reminder for a new order that is still to be paid. */
    static Optional<PlannedMail> reminderOf(Event event) {
        String payBy = event.data().path("payBy").asString("");
        if (!event.type().equals("order.created") || payBy.isEmpty()) {
            return Optional.empty();
        }
        String orderId = event.data().path("orderId").asString("");
        long atMs = event.at().toEpochMilli();
        long dueMs = reminderMs(atMs, Instant.parse(payBy).toEpochMilli());
        return Optional.of(ofOrder(Kind.REMINDER, orderId, "", atMs, dueMs));
    }

    /** A mail that an order gets only once, and that can therefore be named after it. */
    static PlannedMail ofOrder(Kind kind, String orderId, String saleId, long sinceMs, long dueMs) {
        String id = kind.name().toLowerCase(Locale.ROOT) + "_" + Ids.hash(orderId);
        return new PlannedMail(id, kind, orderId, saleId, "", "", sinceMs, dueMs);
    }

    /** When half the time to pay has passed, but at most an hour before the deadline. */
    static long reminderMs(long sinceMs, long payByMs) {
        return payByMs - Math.min(EARLIEST_REMINDER.toMillis(), (payByMs - sinceMs) / 2);
    }

    boolean isOfLostTicket() {
        return isOfLostTicket(kind);
    }

    private static boolean isOfLostTicket(Kind kind) {
        return kind == Kind.LOST || kind == Kind.RESERVE;
    }

    PlannedMail dueAt(long atMs) {
        return new PlannedMail(id, kind, orderId, saleId, buyerId, detail, sinceMs, atMs);
    }

    /** The pause is a share of the mail's age, so it grows with each try. */
    PlannedMail afterPause(long nowMs, Duration shortest, Duration longest) {
        return dueAt(nowMs + Math.max(shortest.toMillis(), Math.min(longest.toMillis(), (nowMs - sinceMs) / 4)));
    }

    boolean isOlderThan(Duration age, long nowMs) {
        return nowMs - sinceMs > age.toMillis();
    }
}
