package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.http.Client;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Prometheus;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The admin's lists, export and statement over one very large sale. */
record BooksBenchmark(Sales sales, List<Child> orderService, int buyers, Figures figures) {
    private static final int ORDERS_PER_BUYER = 20;
    private static final int RARE = 5;
    private static final long MOST_EXPORT_BYTES = 4L << 30;
    private static final Duration EXPORT_LIMIT = Duration.ofMinutes(10);

    void run() throws IOException, InterruptedException {
        int count = ORDERS_PER_BUYER * buyers;
        sales.buyers().growTo(count);
        Sales.Outcome sold = sales.sellOut(count, load -> load.flatOut(count));
        figures.add("booksOrders", "Orders in one sale", count, "orders");
        figures.add("booksOrdersPerSecond", "  stored", 1 / sold.secondsPerOrder(), "a second");
        String saleId = sold.saleId();
        export(saleId, count);
        pages("saleId=" + saleId, count);
        JsonNode statement = timed("statementMs", "The sale's statement", "/sales/" + saleId + "/statement");
        if (!statement.required("balanced").asBoolean()
                || statement.requiredAt("/units/held").asInt() != count - RARE) {
            throw new Failure("the statement of " + count + " orders is wrong: " + statement);
        }
        String next = page("eventsFirstMs", "The event feed, first page", "/events?limit=100")
                .required("nextCursor")
                .asString();
        page("eventsNextMs", "  from a cursor", "/events?limit=100&cursor=" + URLEncoder.encode(next, UTF_8));
    }

    private void export(String saleId, int count) throws IOException, InterruptedException {
        double heap = heapMib();
        figures.add("heapBeforeExportMib", "The order service's heap in use", heap, "MiB");
        var lines = new LineCounter();
        long start = System.nanoTime();
        CompletableFuture<Double> seconds;
        try (var client = new Client(sales.gateway(), EXPORT_LIMIT, EXPORT_LIMIT, MOST_EXPORT_BYTES)) {
            var headers = Map.of("Authorization", "Bearer " + sales.admin().token(), "Accept", "text/csv");
            seconds = client.newConnection()
                    .get("/api/v1/admin/orders?saleId=" + saleId, headers, lines)
                    .thenApply(head -> Waiting.secondsSince(start));
            while (!seconds.isDone() && Waiting.secondsSince(start) < EXPORT_LIMIT.toSeconds()) {
                heap = Math.max(heap, heapMib());
                Thread.sleep(500);
            }
        }
        int rows = lines.count - 1;
        if (!seconds.isDone() || seconds.isCompletedExceptionally() || rows != count) {
            throw new Failure("the export of %d orders broke off or ended after %d rows".formatted(count, rows));
        }
        figures.add("exportSeconds", "The sale's orders as CSV", seconds.join(), "s");
        figures.add("exportRows", "  rows", rows, "rows");
        figures.add("exportHeapMib", "  the most heap in use meanwhile, garbage included", heap, "MiB");
    }

    private static final class LineCounter extends OutputStream {
        int count;

        @Override
        public void write(int nextByte) {
            count += nextByte == '\n' ? 1 : 0;
        }
    }

    private double heapMib() {
        return Prometheus.sum(orderService, "jvm_memory_used_bytes{area=\"heap\"")
                        .orElseThrow(() -> new Failure("the order service does not report its heap"))
                / (1 << 20);
    }

    /** A few early orders are cancelled. That makes a rare status, and a cursor behind about nine tenths of the sale. */
    private void pages(String ofSale, int count) {
        for (int i = 0; i < RARE; i++) {
            String buyer = sales.buyers().idOf(count / 10 + i);
            sales.cancel(sales.admin()
                    .get("/orders?" + ofSale + "&buyerId=" + buyer)
                    .requiredAt("/items/0/id")
                    .asString());
        }
        String deep = sales.admin()
                .get("/orders?limit=1&status=CANCELLED&" + ofSale)
                .required("nextCursor")
                .asString();
        Map<String, String> filters = new LinkedHashMap<>();
        filters.put("All", "");
        filters.put("Sale", ofSale);
        filters.put("CommonStatus", "status=PENDING_PAYMENT");
        filters.put("RareStatus", "status=CANCELLED");
        filters.put("SaleAndCommonStatus", ofSale + "&status=PENDING_PAYMENT");
        filters.put("SaleAndRareStatus", ofSale + "&status=CANCELLED");
        filters.put("Buyer", "buyerId=" + sales.buyers().idOf(0));
        filters.forEach((name, filter) -> {
            String path = "/orders?limit=100&" + filter;
            String words = name.replaceAll("(?<=.)(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
            page("orders" + name + "FirstMs", "Orders, " + words + ": first page", path);
            page("orders" + name + "DeepMs", "  deep page", path + "&cursor=" + deep);
        });
    }

    private JsonNode page(String name, String label, String path) {
        JsonNode page = timed(name, label, path);
        if (page.required("items").isEmpty()) {
            throw new Failure("GET /admin" + path + " has no items");
        }
        return page;
    }

    /** One call, since a repeat would find its rows in MySQL's cache. */
    private JsonNode timed(String name, String label, String path) {
        long start = System.nanoTime();
        JsonNode answer = sales.admin().get(path);
        figures.add(name, label, 1e3 * Waiting.secondsSince(start), "ms");
        return answer;
    }
}
