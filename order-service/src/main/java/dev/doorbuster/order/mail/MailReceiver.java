package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.order.events.Event;
import dev.doorbuster.order.events.Receiver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Turns events into mails. An event has arrived once its mail is sent, is needless, or is kept for later. While the mail
 * server is down, the events simply wait in the feed.
 */
record MailReceiver(
        String name,
        List<String> types,
        boolean isListed,
        BuyerEmails emails,
        SendMails mails,
        PlannedMailTable planned)
        implements Receiver {
    /** The names have a dot, so that no webhook can have the same one. */
    static final String OF_ORDERS = "mail.orders";

    /** A draw can have 100,000 losers. Their mails have a place in the feed of their own, so no winner waits for them. */
    static final String OF_LOST_TICKETS = "mail.lost-tickets";

    @Override
    public boolean wants(Event event) {
        return types.contains(event.type())
                && !event.data().path("rehearsal").asBoolean(false)
                && !Ids.isScratchSale(event.data().path("orderId").asString(""));
    }

    @Override
    public boolean startsAtTheEnd() {
        return true;
    }

    @Override
    public boolean needsLines() {
        return false;
    }

    /**
     * Each turn costs several queries and commits, and in a rush most events lead to no mail. So mail takes fewer and
     * larger turns than a webhook does, which leaves MySQL to the orders.
     */
    @Override
    public int eventsInATurn() {
        return 2500;
    }

    @Override
    public long gapMs() {
        return 500;
    }

    @Override
    public void send(List<Event> events, Consumer<Event> arrived) throws Exception {
        Predicate<Event> mayHaveAddress = findAddresses(events.stream()
                .filter(event -> PlannedMail.of(event).isPresent())
                .toList());
        List<PlannedMail> due = events.stream()
                .filter(mayHaveAddress)
                .flatMap(event -> PlannedMail.of(event).stream())
                .toList();
        SendMails.Progress progress = mails.send(due);
        // A mail has the id of its event.
        String firstLeft =
                progress.handled() < due.size() ? due.get(progress.handled()).id() : "";
        List<Event> done = events.stream()
                .takeWhile(event -> !event.id().equals(firstLeft))
                .toList();
        List<PlannedMail> later = new ArrayList<>(progress.waiting());
        List<PlannedMail> withoutAddress = new ArrayList<>();
        for (Event event : done) {
            // A reminder's address is looked for when it is due, so a rush of new orders costs no query here.
            PlannedMail.reminderOf(event).ifPresent(withoutAddress::add);
            if (!mayHaveAddress.test(event) && mayPrecedeAddress(event)) {
                PlannedMail.of(event).ifPresent(withoutAddress::add);
            }
        }
        later.addAll(AwaitAddresses.bundle(withoutAddress));
        planned.save(later);
        done.forEach(arrived);
        Exception failure = progress.failure();
        if (failure != null) {
            throw failure;
        }
    }

    /** Takes one query for all events. A refund's event names no buyer, so its address is looked for when it is sent. */
    private Predicate<Event> findAddresses(List<Event> events) {
        List<String> buyerIds =
                events.stream().map(MailReceiver::buyerOf).distinct().toList();
        Set<String> known =
                buyerIds.isEmpty() ? Set.of() : emails.contacts(buyerIds).keySet();
        return event -> buyerOf(event).isEmpty() || known.contains(buyerOf(event));
    }

    private static String buyerOf(Event event) {
        return event.data().path("buyerId").asString("");
    }

    /** A buyer leaves their address when they pay at the latest, but a free order is paid from its start. */
    private static boolean mayPrecedeAddress(Event event) {
        return event.type().equals("order.created")
                || (event.type().equals("order.paid")
                        && event.data().path("total").asLong(0) == 0);
    }
}
