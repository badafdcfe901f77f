package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.LoadGenerator.Plan;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Sends a fixed number of buyers to a sale. Each asks for an entry and, given one, purchases. */
record Load(int port, String saleId, Buyers buyers) {
    private static final int PEAK_CONNECTIONS = 512;
    private static final int OPEN_LOOP_CONNECTIONS = 4000;
    private static final Request PURCHASE =
            Request.of(Call.post(Step.PURCHASE, "").key("bench").json(Map.of("quantity", 1)), 202, "orderId");

    /** Each connection takes the next buyer as soon as it is free. One who gets a 429 or 503 comes back after 1 s. */
    Answers closedLoop(int count) throws IOException, InterruptedException {
        return buy(new Plan(count, LoadGenerator.CONNECTIONS), null);
    }

    /** As {@link #closedLoop}, with enough connections to fill the batches. */
    Answers flatOut(int count) throws IOException, InterruptedException {
        return buy(new Plan(count, PEAK_CONNECTIONS), null);
    }

    /** As {@link #closedLoop}, but returns the id of each winner's order. */
    Map<Integer, String> orderIds(int count) throws IOException, InterruptedException {
        Map<Integer, String> orderIds = new HashMap<>();
        buy(new Plan(count, LoadGenerator.CONNECTIONS), orderIds);
        return orderIds;
    }

    /** Buyers arrive on schedule whatever the server does, are timed from then, and do not come back. */
    Answers openLoop(int count, IntToLongFunction arrivalNanos) throws IOException, InterruptedException {
        return buy(new Plan(count, OPEN_LOOP_CONNECTIONS, arrivalNanos, false), null);
    }

    /** Fetches an entry for each buyer. Returns their purchases, which are not sent yet. */
    Requests purchases(int count) throws IOException, InterruptedException {
        Request entry = entry();
        List<String> urls = new ArrayList<>();
        Requests.of(port, count, buyer -> entry.from(buyers.headersOf(buyer))).sendAndCollect("purchaseUrl", urls);
        return Requests.of(port, count, buyer -> purchase(urls.get(buyer), buyer));
    }

    private Answers buy(Plan plan, @Nullable Map<Integer, String> orderIds) throws IOException, InterruptedException {
        Request entry = entry();
        return LoadGenerator.of(port, plan, new VisitScript() {
            @Override
            public void begin(Connection connection, long dueNanos) throws IOException {
                connection.send(entry.from(buyers.headersOf(connection.visit)), dueNanos);
            }

            @Override
            public boolean proceed(Connection connection, int status, long nowNanos) throws IOException {
                if (status == 200) {
                    connection.send(purchase(connection.text("purchaseUrl"), connection.visit), nowNanos);
                } else if (status == 202 && orderIds != null) {
                    orderIds.put(connection.visit, connection.text("orderId"));
                }
                return status == 200;
            }
        });
    }

    private Request entry() {
        return Request.of(Call.post(Step.ENTRY, "/api/v1/sales/" + saleId + "/entry"), 200, "purchaseUrl");
    }

    private Request purchase(String url, int buyer) {
        return PURCHASE.postedTo(url).from(buyers.headersOf(buyer));
    }
}
