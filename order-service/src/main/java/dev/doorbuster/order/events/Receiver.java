package dev.doorbuster.order.events;

import java.util.List;
import java.util.function.Consumer;

/** Somewhere to push events to. Each bean of this type is pushed to, and so is each webhook in the settings. */
public interface Receiver {
    /** Its row in {@code event_cursors}. */
    String name();

    /** The types that it has asked for. It is empty if the receiver takes all, also those of a later release. */
    List<String> types();

    default boolean wants(Event event) {
        return types().isEmpty() || types().contains(event.type());
    }

    /** Whether it starts at the end of the feed when it is new. Otherwise it gets all of the shop's old events. */
    default boolean startsAtTheEnd() {
        return false;
    }

    /** Whether an order's events must have its lines and promotions, which costs a read of the order. */
    default boolean needsLines() {
        return true;
    }

    /** How many of the feed's events one turn looks at. */
    default int eventsInATurn() {
        return 500;
    }

    /** Once it has caught up with the feed, new events are looked for at most this often. */
    default long gapMs() {
        return 250;
    }

    /** Whether admins and the metrics see it. */
    default boolean isListed() {
        return true;
    }

    /** Sends one or more, in order, within 20 s, and reports each that has arrived for certain. */
    void send(List<Event> events, Consumer<Event> arrived) throws Exception;
}
