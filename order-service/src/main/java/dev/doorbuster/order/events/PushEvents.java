package dev.doorbuster.order.events;

import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.order.events.CursorTable.Cursor;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Pushes the feed to a receiver, in order and at least once. The instances take turns at its cursor, so a receiver gets
 * one request at a time.
 */
@Component
class PushEvents {
    /** Well above the time that a receiver may take. If the instance dies meanwhile, another repeats its page after this. */
    private static final long TURN_MS = 30_000;

    private static final int MOST_REFUSALS = 5;

    private static final Logger log = LoggerFactory.getLogger(PushEvents.class);

    private final FaultLog faults = new FaultLog(PushEvents.class);
    private final Feed feed;
    private final AddLines lines;
    private final CursorTable cursors;
    private final SetAsideTable setAside;
    private final RunningSales running;
    private final Clock clock;

    PushEvents(
            Feed feed, AddLines lines, CursorTable cursors, SetAsideTable setAside, RunningSales running, Clock clock) {
        this.feed = feed;
        this.lines = lines;
        this.cursors = cursors;
        this.setAside = setAside;
        this.running = running;
        this.clock = clock;
    }

    /** The failure, if there is one, is that of the event after those that have arrived. */
    private record Sent(int arrived, @Nullable Failure failure) {}

    /** Sends one event that an admin wants replayed, or else a page of the feed. Returns whether it had a turn. */
    boolean pushSome(Receiver receiver) {
        String name = receiver.name();
        if (!cursors.hasWork(name)) {
            return false;
        }
        // This gives a new receiver the row at which the turns are taken.
        cursors.of(receiver);
        if (cursors.takeTurn(name, TURN_MS) == 0) {
            return false;
        }
        // We read it again, since another instance may have had a turn meanwhile.
        Cursor cursor = cursors.of(receiver);
        SetAsideTable.Row toReplay = setAside.nextToReplay(name);
        if (toReplay != null) {
            replay(receiver, lines.to(feed.at(toReplay.position())), cursor);
        } else {
            pushPage(receiver, cursor);
        }
        return true;
    }

    private void pushPage(Receiver receiver, Cursor before) {
        Feed.Page page = feed.pageAfter(before.position(), receiver.eventsInATurn(), receiver.types());
        List<Event> wanted = page.events().stream().filter(receiver::wants).toList();
        Sent sent = send(receiver, receiver.needsLines() ? lines.toOnePageOf(wanted) : wanted);
        if (sent.arrived() == wanted.size()) {
            endTurn(receiver, Cursor.at(page.end()), 0);
            return;
        }
        Event next = wanted.get(sent.arrived());
        Cursor cursor = next.position() - 1 == before.position() ? before : Cursor.at(next.position() - 1);
        Failure failure = sent.failure();
        if (failure == null) {
            endTurn(receiver, cursor, 0);
        } else {
            retryOrSetAside(receiver, next, cursor.after(failure), failure);
        }
    }

    private void retryOrSetAside(Receiver receiver, Event event, Cursor cursor, Failure failure) {
        boolean refused = failure.kind() == Failure.Kind.REFUSED;
        if (refused && cursor.refusals() >= MOST_REFUSALS && setAside.hasRoom(receiver.name())) {
            // The row comes first. If we die before the cursor has moved, the event is only tried once more.
            setAside.add(receiver.name(), event, failure.message(), clock.millis());
            log.warn("Event {} is set aside for {}: {}", event.id(), receiver.name(), failure.message());
            endTurn(receiver, Cursor.at(event.position()), failure.retryAfterMs());
        } else {
            // A receiver that has just come back from a long outage gets short pauses between its refusals.
            endTurn(receiver, cursor, failure.pauseMs(refused ? cursor.refusals() : cursor.failures()));
        }
    }

    /** A replay is one try, so that an event which still fails cannot hold up the feed again. */
    private void replay(Receiver receiver, Event event, Cursor cursor) {
        Failure failure = send(receiver, List.of(event)).failure();
        if (failure == null) {
            setAside.remove(receiver.name(), event.position());
            endTurn(receiver, cursor, 0);
        } else {
            setAside.replayFailed(receiver.name(), event.position(), failure.message());
            // After a 410 the feed stops too, and the receiver's last error must say why.
            endTurn(receiver, failure.kind() == Failure.Kind.GONE ? cursor.after(failure) : cursor, failure.pauseMs(1));
        }
    }

    private Sent send(Receiver receiver, List<Event> events) {
        List<Event> arrived = new ArrayList<>();
        try {
            if (!events.isEmpty()) {
                receiver.send(events, arrived::add);
            }
            return new Sent(arrived.size(), null);
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            faults.warn("An event did not reach the receiver " + receiver.name(), e);
            return new Sent(arrived.size(), Failure.of(e, clock.instant()));
        }
    }

    private void endTurn(Receiver receiver, Cursor cursor, long pauseMs) {
        cursors.endTurn(receiver.name(), cursor, pauseMs);
        running.wakeJobsAt(clock.millis() + pauseMs);
    }
}
