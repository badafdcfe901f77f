package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.audit.ToldInQueue;
import dev.doorbuster.cli.rehearsal.audit.ToldInQueue.Forecast;
import dev.doorbuster.cli.rehearsal.crowd.Progress.Place;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes down what a buyer is told about one ticket of a queue, without judging it. */
final class Ticket {

    final String id;

    private final String buyerId;
    private final String sku;
    private final Instant askedAt;
    private final Instant givenAt;
    private final List<Integer> ranks = new ArrayList<>();
    private @Nullable Forecast certain;
    private boolean noChance;
    private String orderId = "";

    Ticket(String buyerId, Reply issued, Instant askedAt, Instant givenAt) {
        this.id = issued.text("ticket");
        this.sku = issued.text("sku");
        this.buyerId = buyerId;
        this.askedAt = askedAt;
        this.givenAt = givenAt;
    }

    /** Takes the answer to the buyer's question for their standing. Returns whether it is about this ticket. */
    synchronized boolean hear(Reply standing) {
        boolean known = standing.body().path("ticket").asString("").equals(id);
        ranks.add(known ? standing.body().path("rank").asInt(ToldInQueue.NO_PLACE) : ToldInQueue.NO_PLACE);
        if (known && standing.body().hasNonNull("orderId")) {
            orderId = standing.text("orderId");
        }
        return known;
    }

    /**
     * Reads the chance off the queue's document, and returns whether the wait is over. A rehearsal's pace always serves
     * the stock well before the sale's end, so the end never stands against "certain".
     */
    synchronized boolean follow(Progress progress, Place place, QueueWatch queue) {
        if (certain == null && progress.isCertain(place)) {
            Instant now = queue.now();
            certain = new Forecast(now, now.plusMillis(Math.round(1000 * progress.secondsToWait(place))));
        }
        noChance |= progress.hasNoChance(place);
        return noChance || progress.hasPassed(place);
    }

    synchronized ToldInQueue.Ticket told() {
        return new ToldInQueue.Ticket(
                buyerId, id, sku, askedAt, givenAt, List.copyOf(ranks), certain, noChance, orderId);
    }
}
