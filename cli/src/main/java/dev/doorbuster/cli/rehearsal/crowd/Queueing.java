package dev.doorbuster.cli.rehearsal.crowd;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.cli.draw.Hashes;
import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import dev.doorbuster.cli.rehearsal.crowd.Progress.Place;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One buyer's way to an order in a queue: take a ticket, read the place once, and follow the queue's document. */
final class Queueing {

    private static final int PLACE_READS_PER_SECOND = 500;
    private static final int HASH_DIGITS = 8;

    private final SaleContext sale;
    private final QueueWatch queue;
    private final Identity identity;
    private final boolean clicksTwice;
    private volatile @Nullable Ticket held;

    /** About where the buyer stands. Those in front get a connection first, so that no turn lapses for the client's sake. */
    private volatile int roughPlace;

    Queueing(SaleContext sale, QueueWatch queue, Identity identity, boolean clicksTwice) {
        this.sale = sale;
        this.queue = queue;
        this.identity = identity;
        this.clicksTwice = clicksTwice;
        this.roughPlace = identity.rank();
    }

    boolean hasTicket() {
        return held != null;
    }

    /** Completes with the answer that names the order, with a refusal, or with nothing once there is no chance. */
    CompletableFuture<List<Reply>> join() {
        Instant askedAt = queue.now();
        Call entry = Call.post(Step.JOIN, queue.path("/entry"));
        var first = send(entry);
        var second = clicksTwice ? send(entry) : first;
        return first.thenCombine(second, Queueing::oneAnswer).thenCompose(issued -> {
            if (!issued.ok()) {
                if (issued.inDoubt()) {
                    sale.journal().purchase(new Purchase(identity.id(), "join-" + askedAt, ""));
                }
                return completedFuture(List.of(issued));
            }
            Ticket ticket = keep(new Ticket(identity.id(), issued, askedAt, queue.now()));
            boolean early = !queue.isShuffled();
            return queue.until(Progress::isShuffled)
                    .thenCompose(progress -> {
                        roughPlace = early ? placeByHash(ticket, progress) : progress.lastRank();
                        return sale.traffic()
                                .pause(identity.rank(), early ? delayOfPlaceRead(progress) : Duration.ZERO);
                    })
                    .thenCompose(due -> follow(ticket));
        });
    }

    /** Reads the place again, as after a reload of the page or on another device. */
    CompletableFuture<Void> askAgain() {
        Ticket ticket = held;
        return ticket == null ? completedFuture(null) : standing().thenAccept(reply -> hear(ticket, reply));
    }

    private static Reply oneAnswer(Reply first, Reply second) {
        if (first.ok() && second.ok() && !first.text("ticket").equals(second.text("ticket"))) {
            throw new IllegalStateException("a double click gave a buyer two tickets");
        }
        return first.ok() ? first : second;
    }

    /** A buyer who joins again while the earlier ticket still waits gets that ticket once more. */
    private Ticket keep(Ticket issued) {
        Ticket earlier = held;
        if (earlier != null && earlier.id.equals(issued.id)) {
            return earlier;
        }
        held = issued;
        queue.given(issued);
        return issued;
    }

    private static int placeByHash(Ticket ticket, Progress progress) {
        String hash = new Hashes().of(progress.prefix() + ticket.id);
        double share = Long.parseLong(hash.substring(0, HASH_DIGITS), 16) / Math.pow(16, HASH_DIGITS);
        return (int) (share * progress.shuffled());
    }

    /** Those in front ask first, and not all in the same second. */
    private Duration delayOfPlaceRead(Progress progress) {
        int perSecond = Math.max(PLACE_READS_PER_SECOND, 2 * progress.ordersPerSecond());
        return Duration.ofMillis(1000L * roughPlace / perSecond);
    }

    private CompletableFuture<List<Reply>> follow(Ticket ticket) {
        return standing().thenCompose(reply -> {
            boolean known = hear(ticket, reply);
            if (known && reply.body().hasNonNull("orderId")) {
                return completedFuture(List.of(reply));
            }
            if (!known || !reply.text("outcome").equals("WAITING")) {
                return completedFuture(List.<Reply>of());
            }
            Place place = Place.of(reply.body());
            return queue.until(progress -> ticket.follow(progress, place, queue))
                    .thenCompose(
                            progress -> progress.hasPassed(place) ? follow(ticket) : completedFuture(List.<Reply>of()));
        });
    }

    /** To the auditor, a ticket is the key of the one order that it may become. */
    private boolean hear(Ticket ticket, Reply standing) {
        boolean known = ticket.hear(standing);
        if (known && standing.body().hasNonNull("orderId")) {
            sale.journal().purchase(new Purchase(identity.id(), ticket.id, standing.text("orderId")));
        }
        return known;
    }

    private CompletableFuture<Reply> standing() {
        return send(Call.get(Step.PLACE, queue.path("/me"))).thenApply(reply -> {
            if (!reply.ok()) {
                throw new IllegalStateException("a buyer could not read its place: " + reply.outcome());
            }
            return reply;
        });
    }

    private CompletableFuture<Reply> send(Call call) {
        return sale.traffic().sendBehind(identity.rank(), roughPlace, identity.on(call));
    }
}
