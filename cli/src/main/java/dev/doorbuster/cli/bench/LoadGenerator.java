package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The load generator: sends a fixed number of visits to a port on loopback, from one thread. */
final class LoadGenerator {
    static final int LONGEST_SECONDS = 600;
    static final int CONNECTIONS = 64;

    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Arrival(int visit, long dueNanos) {}

    /**
     * @param arrivalNanos when each visit is due. If null, as soon as a connection is free
     * @param retries whether a visit that gets a 429 or 503 comes back after 1 s
     */
    record Plan(int visits, int connections, @Nullable IntToLongFunction arrivalNanos, boolean retries) {
        Plan(int visits, int connections) {
            this(visits, connections, null, true);
        }
    }

    private final Plan plan;
    private final VisitScript script;
    private final Deque<Connection> idle;
    private final Queue<Arrival> retries = new ArrayDeque<>();
    private final Answers answers = new Answers();
    private int arrived;
    private int finished;

    private LoadGenerator(Plan plan, VisitScript script, Deque<Connection> idle) {
        this.plan = plan;
        this.script = script;
        this.idle = idle;
    }

    static Answers of(int port, Plan plan, VisitScript script) throws IOException, InterruptedException {
        List<Connection> all = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (all.size() < plan.connections()) {
                all.add(new Connection(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), selector));
            }
            return new LoadGenerator(plan, script, new ArrayDeque<>(all)).complete(selector);
        } finally {
            for (Connection connection : all) {
                connection.close();
            }
        }
    }

    private Answers complete(Selector selector) throws IOException, InterruptedException {
        while (finished < arrived || moreToCome()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            long nowNanos = System.nanoTime();
            if (nowNanos - answers.startNanos > TimeUnit.SECONDS.toNanos(LONGEST_SECONDS)) {
                throw new Failure(
                        "%d of %d buyers had an answer after %d s".formatted(finished, plan.visits(), LONGEST_SECONDS));
            }
            for (Arrival next = nextDue(nowNanos); next != null; next = nextDue(nowNanos)) {
                Connection connection = idle.pop();
                connection.visit = next.visit();
                script.begin(connection, next.dueNanos());
            }
            selector.select(idle.isEmpty() ? 100 : 1);
            for (SelectionKey key : selector.selectedKeys()) {
                receive((Connection) key.attachment());
            }
            selector.selectedKeys().clear();
        }
        return answers;
    }

    private boolean moreToCome() {
        return arrived < plan.visits() && !script.endsBefore(arrived);
    }

    private @Nullable Arrival nextDue(long nowNanos) {
        if (idle.isEmpty()) {
            return null;
        }
        if (!retries.isEmpty() && retries.element().dueNanos() - nowNanos <= 0) {
            return new Arrival(retries.remove().visit(), nowNanos);
        }
        if (!moreToCome()) {
            return null;
        }
        IntToLongFunction schedule = plan.arrivalNanos();
        long dueNanos = schedule == null ? nowNanos : answers.startNanos + schedule.applyAsLong(arrived);
        return dueNanos - nowNanos <= 0 ? new Arrival(arrived++, dueNanos) : null;
    }

    private void receive(Connection connection) throws IOException {
        int status = connection.read();
        if (status == 0) {
            return;
        }
        long nowNanos = System.nanoTime();
        answers.record(status, status == 409 && connection.soldOut(), connection.dueNanos, nowNanos);
        if (script.proceed(connection, status, nowNanos)) {
            return;
        }
        if (plan.retries() && (status == 429 || status == 503)) {
            retries.add(new Arrival(connection.visit, nowNanos + RETRY_NANOS));
        } else {
            finished++;
        }
        idle.push(connection);
    }
}
