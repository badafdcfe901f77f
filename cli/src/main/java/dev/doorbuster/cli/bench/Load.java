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
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Sends a fixed number of buyers to a port on loopback, from one thread. */
record Load(int port, String saleId, Buyers buyers) {
    static final int LONGEST_SECONDS = 600;

    private static final int CONNECTIONS = 64;
    private static final int PEAK_CONNECTIONS = 512;
    private static final int OPEN_LOOP_CONNECTIONS = 4000;
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Arrival(int buyer, long dueNanos) {}

    /**
     * @param arrivalNanos when each buyer is due; null for as soon as a connection is free
     * @param purchaseLines of the buyers who have an entry already
     */
    private record Plan(
            int count,
            int connections,
            @Nullable IntToLongFunction arrivalNanos,
            Map<Integer, byte[]> purchaseLines,
            boolean stopAtEntry) {}

    /** Each connection takes the next buyer as soon as it is free. One who gets a 429 or 503 comes back after 1 s. */
    Answers closedLoop(int count) throws IOException, InterruptedException {
        return run(new Plan(count, CONNECTIONS, null, Map.of(), false));
    }

    /** As {@link #closedLoop}, with enough connections to fill the batches. */
    Answers flatOut(int count) throws IOException, InterruptedException {
        return run(new Plan(count, PEAK_CONNECTIONS, null, Map.of(), false));
    }

    /** As {@link #closedLoop}, but all entries are fetched first and are not part of the result. */
    Answers purchasesAlone(int count) throws IOException, InterruptedException {
        return run(new Plan(
                count,
                CONNECTIONS,
                null,
                run(new Plan(count, CONNECTIONS, null, Map.of(), true)).purchaseLines,
                false));
    }

    /** Buyers arrive on schedule whatever the server does, are timed from then, and do not come back. */
    Answers openLoop(int count, IntToLongFunction arrivalNanos) throws IOException, InterruptedException {
        return run(new Plan(count, OPEN_LOOP_CONNECTIONS, arrivalNanos, Map.of(), false));
    }

    private Answers run(Plan plan) throws IOException, InterruptedException {
        List<Connection> all = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (all.size() < plan.connections()) {
                all.add(new Connection(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), selector));
            }
            return new Run(plan, new ArrayDeque<>(all)).complete(selector);
        } finally {
            for (Connection connection : all) {
                connection.close();
            }
        }
    }

    private final class Run {
        private final byte[] entryLine = Connection.requestLine("/api/v1/sales/" + saleId + "/entry");
        private final Plan plan;
        private final Deque<Connection> idle;
        private final Queue<Arrival> retries = new ArrayDeque<>();
        private final Answers answers = new Answers();
        private int arrived;
        private int finished;

        Run(Plan plan, Deque<Connection> idle) {
            this.plan = plan;
            this.idle = idle;
        }

        Answers complete(Selector selector) throws IOException, InterruptedException {
            while (finished < plan.count()) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long nowNanos = System.nanoTime();
                if (nowNanos - answers.startNanos > TimeUnit.SECONDS.toNanos(LONGEST_SECONDS)) {
                    throw new Failure("%d of %d buyers had an answer after %d s"
                            .formatted(finished, plan.count(), LONGEST_SECONDS));
                }
                for (Arrival next = nextDue(nowNanos); next != null; next = nextDue(nowNanos)) {
                    start(idle.pop(), next);
                }
                selector.select(idle.isEmpty() ? 100 : 1);
                for (SelectionKey key : selector.selectedKeys()) {
                    receive((Connection) key.attachment());
                }
                selector.selectedKeys().clear();
            }
            return answers;
        }

        private @Nullable Arrival nextDue(long nowNanos) {
            if (idle.isEmpty()) {
                return null;
            }
            if (!retries.isEmpty() && retries.element().dueNanos() - nowNanos <= 0) {
                return new Arrival(retries.remove().buyer(), nowNanos);
            }
            if (arrived == plan.count()) {
                return null;
            }
            IntToLongFunction schedule = plan.arrivalNanos();
            long dueNanos = schedule == null ? nowNanos : answers.startNanos + schedule.applyAsLong(arrived);
            return dueNanos - nowNanos <= 0 ? new Arrival(arrived++, dueNanos) : null;
        }

        private void start(Connection connection, Arrival arrival) throws IOException {
            connection.buyer = arrival.buyer();
            byte[] purchaseLine = plan.purchaseLines().get(arrival.buyer());
            if (purchaseLine == null) {
                connection.enter(entryLine, buyers.headersOf(arrival.buyer()), arrival.dueNanos());
            } else {
                connection.purchase(purchaseLine, buyers.headersOf(arrival.buyer()), arrival.dueNanos());
            }
        }

        private void receive(Connection connection) throws IOException {
            int status = connection.read();
            if (status == 0) {
                return;
            }
            long nowNanos = System.nanoTime();
            answers.record(status, status == 409 && connection.soldOut(), connection.dueNanos, nowNanos);
            if (status == 200 && !plan.stopAtEntry()) {
                connection.purchase(connection.purchaseLine(), buyers.headersOf(connection.buyer), nowNanos);
                return;
            }
            if (status == 200) {
                answers.purchaseLines.put(connection.buyer, connection.purchaseLine());
            }
            if (plan.arrivalNanos() == null && (status == 429 || status == 503)) {
                retries.add(new Arrival(connection.buyer, nowNanos + RETRY_NANOS));
            } else {
                finished++;
            }
            idle.push(connection);
        }
    }
}
