package dev.doorbuster.cli.rehearsal.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue as its buyers saw it. Times are by the gateway's clock.
 *
 * @param prefix what the queue's document said the early tickets were ranked by; empty if it never said
 * @param noChanceAt when the document first showed that no unit was left or unpaid
 */
public record ToldInQueue(
        Instant start,
        int ordersPerSecond,
        String prefix,
        @Nullable Instant noChanceAt,
        List<Ticket> tickets) {

    /** The rank of an answer that gave the buyer no place for this ticket. */
    public static final int NO_PLACE = 0;

    /**
     * What one buyer was told about one ticket.
     *
     * @param ranks the rank in each answer about the ticket, the first answer first
     * @param certain what the buyer was promised when the page first said "certain"
     * @param orderId is empty unless the buyer was told of a turn
     */
    public record Ticket(
            String buyerId,
            String ticket,
            String sku,
            Instant askedAt,
            Instant givenAt,
            List<Integer> ranks,
            @Nullable Forecast certain,
            boolean noChance,
            String orderId) {

        int rank() {
            return ranks.isEmpty() ? NO_PLACE : ranks.get(0);
        }
    }

    public record Forecast(Instant madeAt, Instant turnAt) {}
}
