package dev.doorbuster.order.events;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.problem.FaultLog;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.context.event.EventListener;

/** Pushes the feed to one receiver, in order and at least once. The instances take turns at its cursor. */
final class PushEvents {
    private static final int PAGE = 500;
    /** If the instance dies meanwhile, another repeats its page after this long. */
    private static final long TURN_MS = 20_000;

    private static final long FIRST_PAUSE_MS = 500;
    private static final long LONGEST_PAUSE_MS = 60_000;

    private final FaultLog faults = new FaultLog(PushEvents.class);
    private final AtomicLong behind = new AtomicLong();
    private final Receiver receiver;
    private final Feed feed;
    private final FeedTable cursors;
    private final RunningSales running;
    private final SaleJobs jobs;
    private final Clock clock;

    PushEvents(
            Receiver receiver,
            Feed feed,
            FeedTable cursors,
            MeterRegistry metrics,
            RunningSales running,
            JobThreads threads,
            Clock clock) {
        this.receiver = receiver;
        this.feed = feed;
        this.cursors = cursors;
        metrics.gauge("doorbuster.events.behind", Tags.of("to", receiver.name()), behind);
        this.running = running;
        this.jobs = threads.create(PushEvents.class, 1, 250);
        this.clock = clock;
    }

    @EventListener(RunningSales.View.class)
    void wake() {
        jobs.submitBatches(receiver.name(), () -> {
            boolean pushes = isBehind() && cursors.reserve(receiver.name(), TURN_MS) == 1;
            if (pushes) {
                pushPage(cursors.cursor(receiver.name()));
            }
            return pushes;
        });
    }

    private boolean isBehind() {
        long position = cursors.cursor(receiver.name()).position();
        behind.set(feed.end() - position);
        return behind.get() > 0;
    }

    private void pushPage(FeedTable.Cursor cursor) {
        AtomicLong reached = new AtomicLong(cursor.position());
        int failures = 0;
        try {
            receiver.send(feed.after(cursor.position(), PAGE), reached::set);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            failures = reached.get() > cursor.position() ? 1 : cursor.failures() + 1;
            faults.warn(
                    "Event " + (reached.get() + 1) + " did not reach the " + receiver.name() + "; next try in "
                            + pauseMs(failures) + " ms",
                    e);
        }
        cursors.advance(receiver.name(), reached.get(), failures, pauseMs(failures));
        running.wakeJobsAt(clock.millis() + pauseMs(failures));
    }

    private static long pauseMs(int failures) {
        return failures == 0 ? 0 : Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS << Math.min(failures - 1, 10));
    }
}
