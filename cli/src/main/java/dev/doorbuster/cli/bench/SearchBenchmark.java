package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.http.Client;
import dev.doorbuster.cli.http.Connection;
import dev.doorbuster.cli.http.Json;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Prometheus;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.entity.AsyncEntityProducers;
import org.jspecify.annotations.Nullable;

/** Imports a catalogue in English and Chinese, and times a shopper's searches in it, one at a time. */
record SearchBenchmark(Sales sales, List<Child> inventoryService, int buyers, Figures figures) {
    private static final int PRODUCTS_PER_BUYER = 2;
    private static final int WARM_UPS = 5;
    private static final int RUNS = 11;
    private static final int TARGET_MS = 50;
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final int MOST_ANSWER_BYTES = 4 << 20;

    private static final List<String> KINDS =
            List.of("Wireless", "Classic", "Café", "Slim", "Organic", "Waterproof", "Travel");
    private static final List<String> THINGS =
            List.of("shirt", "backpack", "kettle", "sneakers", "lamp", "phone case", "mug", "watch");
    private static final List<String> CHINESE_KINDS = List.of("无线", "经典", "红色", "轻薄", "纯棉", "防水", "旅行");
    private static final List<String> CHINESE_THINGS = List.of("衬衫", "背包", "水壶", "运动鞋", "台灯", "手机壳", "杯子", "手表");
    private static final List<String> SIZES = List.of("S", "M", "L", "XL");

    private record Search(String name, String label, String path, boolean finds) {
        Search(String name, String label, String words, String rest) {
            this(name, label, "/products?q=" + URLEncoder.encode(words, UTF_8) + rest, !name.equals("NoMatch"));
        }
    }

    private static final List<Search> SEARCHES = List.of(
            new Search("Plain", "the plain list, for comparison", "", ""),
            new Search("RareWord", "a rare word", "zebra", ""),
            new Search("CommonWord", "a word that is in every title", "edition", ""),
            new Search("NoMatch", "no match", "elephant", ""),
            new Search("Words", "two words and a size", "wire shirt xl", ""),
            new Search("Character", "one Chinese character", "鞋", ""),
            new Search("RareCharacter", "a rare Chinese character, by price", "斑", "&sort=price"),
            new Search("Chinese", "two Chinese words", "防水手机壳", ""),
            new Search("Sku", "a SKU", "bench-search-77", ""),
            new Search("Oldest", "every title, oldest first", "edition", "&sort=oldest"),
            new Search("Price", "every title, by price", "edition", "&sort=price"),
            new Search("Title", "every title, from Z to A", "edition", "&sort=-title"),
            new Search("Category", "a category, dearest first", "", "&category=Aisle+7&sort=-price"),
            new Search("Group", "a group", "", "&group=model-1&sort=oldest"),
            new Search("Grouped", "everything, grouped", "", "&grouped=true"),
            new Search("GroupedTitle", "every title, grouped, from A to Z", "edition", "&grouped=true&sort=title"),
            new Search("GroupedPrice", "every title, grouped, dearest first", "edition", "&grouped=true&sort=-price"),
            new Search("Categories", "the categories", "/categories?grouped=true", true));

    void run() {
        int count = PRODUCTS_PER_BUYER * buyers;
        try (var client = new Client(sales.gateway(), LIMIT, LIMIT, MOST_ANSWER_BYTES)) {
            Connection connection = client.newConnection();
            var file = AsyncEntityProducers.create(
                    catalogue(count).getBytes(UTF_8), ContentType.create("text/csv", UTF_8));
            long start = System.nanoTime();
            send(connection, "/admin/products/import?map=group:group&map=option:Size", file);
            figures.add("searchProducts", "Products to search", count, "products");
            figures.atMost("searchImportSeconds", "  imported in", Waiting.secondsSince(start), "s", 30);
            start = System.nanoTime();
            send(connection, "/admin/products?q=zebra", null);
            figures.add(
                    "searchFirstMs",
                    "  the first search, which waits for the index",
                    1e3 * Waiting.secondsSince(start),
                    "ms");
            double bytes = Prometheus.sum(inventoryService, "doorbuster_search_index_bytes")
                    .orElseThrow(() -> new Failure("the inventory service does not report its index"));
            figures.add(
                    "searchIndexMib",
                    "  the index, by its own estimate",
                    bytes / inventoryService.size() / (1 << 20),
                    "MiB");
            timeSearches(connection);
        }
    }

    private void timeSearches(Connection connection) {
        // The gateway would answer an address that it has seen from its memory, so each has a number.
        for (int round = 0; round < WARM_UPS; round++) {
            for (Search search : SEARCHES) {
                millis(connection, search.path() + "&warm=" + round, search.finds());
            }
        }
        double slowest = 0;
        for (Search search : SEARCHES) {
            List<Double> times = new ArrayList<>();
            for (int run = 0; run < RUNS; run++) {
                times.add(millis(connection, search.path() + "&run=" + run, search.finds()));
            }
            figures.atMost(
                    "search" + search.name() + "Ms",
                    "Search: " + search.label(),
                    Median.of(times, ms -> ms),
                    "ms",
                    TARGET_MS);
            slowest = Math.max(slowest, Collections.max(times));
        }
        figures.add("searchSlowestMs", "  the slowest single search", slowest, "ms");
    }

    private double millis(Connection connection, String path, boolean finds) {
        long start = System.nanoTime();
        ByteArrayOutputStream answer = send(connection, path, null);
        double millis = 1e3 * Waiting.secondsSince(start);
        if (Json.orMissing(answer).required("items").isEmpty() == finds) {
            throw new Failure("GET " + path + (finds ? " has found nothing" : " should have found nothing"));
        }
        return millis;
    }

    private ByteArrayOutputStream send(Connection connection, String path, @Nullable AsyncEntityProducer file) {
        var answer = new ByteArrayOutputStream();
        Map<String, String> headers = path.startsWith("/admin")
                ? Map.of("Authorization", "Bearer " + sales.admin().token())
                : Map.of();
        int status = connection
                .send(file == null ? "GET" : "POST", "/api/v1" + path, headers, file, answer)
                .join()
                .getCode();
        if (status != 200) {
            throw new Failure(path + " answered " + status + ": " + answer.toString(UTF_8));
        }
        return answer;
    }

    /** Every other model comes in four sizes, and half of the titles are in both languages. */
    private static String catalogue(int count) {
        Random random = new Random(1);
        var file = new StringBuilder("sku,title,price,stock,category,group,Size\n");
        for (int model = 0, row = 0; row < count; model++) {
            int kind = random.nextInt(KINDS.size());
            int thing = random.nextInt(THINGS.size());
            String title = (model == 100 ? "Zebra 斑马" : KINDS.get(kind)) + " " + THINGS.get(thing)
                    + (random.nextBoolean() ? " " + CHINESE_KINDS.get(kind) + CHINESE_THINGS.get(thing) : "")
                    + " MK" + random.nextInt(100_000) + " limited edition";
            String rest = (5 + random.nextInt(200)) + ".99,10,Aisle " + model % 50;
            List<String> sizes = model % 2 == 0 ? List.of("") : SIZES;
            for (int i = 0; i < sizes.size() && row < count; i++, row++) {
                String group = model % 2 == 0 ? "" : "model-" + model;
                file.append(String.join(",", "bench-search-" + row, title, rest, group, sizes.get(i)))
                        .append('\n');
            }
        }
        return file.toString();
    }
}
