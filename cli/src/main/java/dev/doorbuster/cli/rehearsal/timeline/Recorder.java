package dev.doorbuster.cli.rehearsal.timeline;

import dev.doorbuster.cli.rehearsal.timeline.Timeline.Sample;
import dev.doorbuster.cli.rehearsal.timeline.Timeline.Slice;
import dev.doorbuster.cli.rehearsal.traffic.Exchange;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** Builds a timeline from the moment it is made: of the exchanges that it is shown, and of an audit that it polls. */
public final class Recorder implements AutoCloseable {

    private static final Duration BETWEEN_AUDITS = Duration.ofMillis(250);

    private final long openedNanos = System.nanoTime();
    private final Map<Integer, Tally> tallies = new TreeMap<>();
    private final List<Sample> samples = new ArrayList<>();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();

    private record Tally(Map<Outcome, Long> answers, Histogram nanos) {}

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until close.
    public void poll(Supplier<Reply> audit) {
        sampler.scheduleWithFixedDelay(() -> sample(audit), 0, BETWEEN_AUDITS.toMillis(), TimeUnit.MILLISECONDS);
    }

    public synchronized void see(Exchange exchange) {
        if (exchange.call().step() == Step.ADMIN) {
            return;
        }
        Tally tally = tallies.computeIfAbsent(
                (int) (secondsAt(exchange.endNanos()) / Timeline.SLICE_SECONDS),
                first -> new Tally(new EnumMap<>(Outcome.class), new Histogram(2)));
        Outcome outcome = Outcome.of(exchange.reply().status());
        // A queue's 202 gives only a ticket.
        boolean isTicket = exchange.call().step() == Step.JOIN && outcome == Outcome.ACCEPTED;
        tally.answers().merge(isTicket ? Outcome.SERVED : outcome, 1L, Long::sum);
        tally.nanos().recordValue(exchange.endNanos() - exchange.startNanos());
    }

    public synchronized Timeline timeline() {
        List<Slice> slices = new ArrayList<>();
        tallies.forEach((index, tally) -> slices.add(
                new Slice(index * Timeline.SLICE_SECONDS, Map.copyOf(tally.answers()), Latency.of(tally.nanos()))));
        return new Timeline(openedNanos, secondsAt(System.nanoTime()), List.copyOf(slices), List.copyOf(samples));
    }

    /** An audit that gets no answer leaves a gap. */
    private void sample(Supplier<Reply> audit) {
        double asked = secondsAt(System.nanoTime());
        Reply reply = audit.get();
        if (reply.ok()) {
            add(new Sample(
                    asked,
                    secondsAt(System.nanoTime()),
                    reply.body().path("remaining").asLong(0),
                    reply.body().path("queued").asLong(0),
                    reply.body().path("path").asString("").equals("LEDGER")));
        }
    }

    private synchronized void add(Sample sample) {
        samples.add(sample);
    }

    private double secondsAt(long nanos) {
        return (nanos - openedNanos) / 1e9;
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }
}
