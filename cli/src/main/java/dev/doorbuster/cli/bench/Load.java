package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.Run.Plan;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Sends a fixed number of buyers to a sale. Each asks for an entry and, given one, purchases. */
record Load(int port, String saleId, Buyers buyers) {
    private static final int PEAK_CONNECTIONS = 512;
    private static final int OPEN_LOOP_CONNECTIONS = 4000;

    /** Each connection takes the next buyer as soon as it is free. One who gets a 429 or 503 comes back after 1 s. */
    Answers closedLoop(int count) throws IOException, InterruptedException {
        return Run.of(port, new Plan(count, Run.CONNECTIONS), new Buying(Map.of(), false));
    }

    /** As {@link #closedLoop}, with enough connections to fill the batches. */
    Answers flatOut(int count) throws IOException, InterruptedException {
        return Run.of(port, new Plan(count, PEAK_CONNECTIONS), new Buying(Map.of(), false));
    }

    /** As {@link #closedLoop}, but all entries are fetched first and are not part of the result. */
    Answers purchasesAlone(int count) throws IOException, InterruptedException {
        return Run.of(port, new Plan(count, Run.CONNECTIONS), new Buying(entries(count), false));
    }

    /** Fetches an entry for each buyer, and returns the request lines of their purchases. */
    Map<Integer, byte[]> entries(int count) throws IOException, InterruptedException {
        Map<Integer, byte[]> purchaseLines = new HashMap<>();
        Run.of(port, new Plan(count, Run.CONNECTIONS), new Buying(purchaseLines, true));
        return purchaseLines;
    }

    /** As {@link #closedLoop}, but returns the id of each winner's order. */
    Map<Integer, String> orderIds(int count) throws IOException, InterruptedException {
        Map<Integer, String> orderIds = new HashMap<>();
        Run.of(port, new Plan(count, Run.CONNECTIONS), new Buying(Map.of(), false) {
            @Override
            public boolean proceed(Connection connection, int status, long nowNanos) throws IOException {
                if (status == 202) {
                    orderIds.put(connection.visit, connection.text("orderId"));
                }
                return super.proceed(connection, status, nowNanos);
            }
        });
        return orderIds;
    }

    /** Buyers arrive on schedule whatever the server does, are timed from then, and do not come back. */
    Answers openLoop(int count, IntToLongFunction arrivalNanos) throws IOException, InterruptedException {
        return Run.of(port, new Plan(count, OPEN_LOOP_CONNECTIONS, arrivalNanos, false), new Buying(Map.of(), false));
    }

    private class Buying implements Script {
        private final byte[] entryLine = Connection.requestLine("POST", "/api/v1/sales/" + saleId + "/entry");
        /** Of the buyers who have an entry already. */
        private final Map<Integer, byte[]> purchaseLines;

        private final boolean stopAtEntry;

        Buying(Map<Integer, byte[]> purchaseLines, boolean stopAtEntry) {
            this.purchaseLines = purchaseLines;
            this.stopAtEntry = stopAtEntry;
        }

        @Override
        public void begin(Connection connection, long dueNanos) throws IOException {
            byte[] purchaseLine = purchaseLines.get(connection.visit);
            if (purchaseLine == null) {
                connection.enter(entryLine, buyers.headersOf(connection.visit), dueNanos);
            } else {
                connection.purchase(purchaseLine, buyers.headersOf(connection.visit), dueNanos);
            }
        }

        @Override
        public boolean proceed(Connection connection, int status, long nowNanos) throws IOException {
            if (status != 200) {
                return false;
            }
            if (stopAtEntry) {
                purchaseLines.put(connection.visit, connection.purchaseLine());
            } else {
                connection.purchase(connection.purchaseLine(), buyers.headersOf(connection.visit), nowNanos);
            }
            return !stopAtEntry;
        }
    }
}
