package dev.doorbuster.system.support;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Counts the rows that MySQL reads for a search in a large shop. It also prints the times, so with
 * {@code -Dsearch.orders=1000000} it is the search's benchmark.
 *
 * <p>The orders are made with SQL, one every 30 s. The service indexes the newest by itself, as it would after an upgrade.
 * The others get their terms from SQL too, because that is quicker.
 */
@Tag("slow")
class SearchCostTest {
    private static final int ORDERS = Integer.getInteger("search.orders", 20_000);
    private static final int INDEXED_BY_SERVICE = Math.max(4000, ORDERS / 50);
    private static final int INDEXED_BY_SQL = ORDERS - INDEXED_BY_SERVICE;
    private static final int MOST_ROWS_READ = 4000 + ORDERS / 1000;
    private static final long FIRST_MS = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();

    private final String url = Mysql.urlOfNewDatabase("search_" + System.nanoTime());
    private final JdbcTemplate jdbc = new JdbcTemplate(Mysql.dataSource(url));

    @Test
    void aSearchReadsFewRowsHoweverManyOrdersMatch() throws IOException {
        try (ExtraInstance service = ExtraInstance.of("order", settings -> settings.put("DOORBUSTER_MYSQL_URL", url))) {
            Caller admin = Caller.admin().at(service.awaitReady());
            Request list = admin.get("/admin/orders");
            new TransactionTemplate(new DataSourceTransactionManager(jdbc.getDataSource()))
                    .executeWithoutResult(status -> fill());
            long startNanos = System.nanoTime();
            eventually(
                    Duration.ofMinutes(2),
                    () -> assertThat(list.query("q=a").send().is(200).header("X-Search-Incomplete"))
                            .isEmpty());
            print("indexing " + INDEXED_BY_SERVICE + " orders", startNanos);
            shareTheCommonName();
            int one = ORDERS - 1001;

            measure(list.query("q=alice"), 100);
            measure(list.query("q=Alice+Smith&cursor=" + ORDERS / 2), 100);
            measure(list.query("q=nobody"), 0);
            measure(list.query("q=smith+first" + one), 0);
            measure(list.query("q=First" + one), 1);
            measure(list.query("q=%2B44+20+" + (70_000_000 + one)), 1);
            measure(list.query("q=BUYER-" + one), 1);
            measure(list.query("q=%012X".formatted(one)), 1);
            measure(list.query("from=" + timeOf(5) + "&to=" + timeOf(8)), 3);
            measure(list.query("to=" + timeOf(ORDERS / 4)), 100);
            measure(list.query("from=" + timeOf(ORDERS)), 1);
            measure(list.query("q=alice&to=" + timeOf(50)), 2);
            measure(list.query("status=PAID&to=" + timeOf(5)), 4);
            measure(list.query("status=PAID&shipped=false"), 3);
            measure(list.query("q=alice&status=PAID&shipped=false"), 0);
            measure(list.query("status=PAID&cursor=" + ORDERS / 4), 100);

            long erasingNanos = System.nanoTime();
            admin.request("DELETE", "/admin/buyers/buyer-4").send().is(200).has("orders", 1);
            print("erasing the buyer of one of the first orders", erasingNanos);
            assertThat(jdbc.queryForObject("SELECT events FROM event_batches WHERE seq = 4", String.class))
                    .contains("erased-")
                    .doesNotContain("buyer-4");
        }
    }

    /** Every twentieth order is Alice Smith's, and all but the first three are shipped. Each order has one event. */
    private void fill() {
        jdbc.update(
                "UPDATE search_progress SET unread = ?",
                "{\"ranges\":[{\"first\":%d,\"last\":%d,\"sinceMs\":%2$d}]}"
                        .formatted(INDEXED_BY_SQL + 1, Long.MAX_VALUE));
        String upTo1000 = "WITH RECURSIVE few (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM few WHERE n < 999) ";
        for (int done = 0; done < ORDERS; done += 1000) {
            jdbc.update("""
                    INSERT INTO orders (seq, id, sale_id, sale_version, buyer_id, status, sku, quantity, unit_price,
                      shipping_fee, currency, shipping_address, paid_ms, created_ms, updated_ms, cart_lines, shipment, shipped)
                    """ + upTo1000 + """
                    SELECT i, CONCAT('cart-', LOWER(LPAD(HEX(i), 32, '0'))), 'cart', 0, CONCAT('buyer-', i), 'PAID', '', 0, 0, 0, 'USD',
                      JSON_OBJECT('name', IF(i % 20 = 0, 'Alice Smith', CONCAT('First', i, ' Last', i % 4999)),
                        'phone', CONCAT('020 ', 70000000 + i), 'line1', '1 Main Street', 'city', 'London', 'country', 'GB'),
                      ms, ms, ms, '[{"sku":"MUG","quantity":1,"unitPrice":900,"discount":0}]',
                      IF(i > 3, '{"carrier":"DHL","trackingNumber":"1","shippedAt":"2021-01-01T00:00:00Z"}', NULL), i > 3
                    FROM (SELECT i, ? + i * 30000 AS ms FROM (SELECT n + 1 + ? AS i FROM few) numbered) timed""", FIRST_MS, done);
        }
        jdbc.update("""
                INSERT INTO event_batches (seq, last_position, size, at_ms, events)
                SELECT seq, seq, 1, created_ms, CONCAT('[{"type":"order.paid","data":{"orderId":"', id, '","buyerId":"', buyer_id,
                  '","total":900,"currency":"USD","rehearsal":false}}]') FROM orders ORDER BY seq""");
        // Seven terms for each order, spread evenly, give the index its real size.
        for (int part = 0; part < 7; part++) {
            jdbc.update(
                    "INSERT INTO search_terms SELECT (seq + ?) * ?, seq FROM orders WHERE seq <= ? ORDER BY seq",
                    (part - 4L) * ORDERS,
                    Long.MAX_VALUE / 4 / ORDERS,
                    INDEXED_BY_SQL);
        }
        jdbc.update("""
                INSERT INTO search_times SELECT seq DIV 1000, MIN(created_ms), MAX(created_ms) FROM orders
                WHERE seq <= ? GROUP BY seq DIV 1000""", INDEXED_BY_SQL);
    }

    private void shareTheCommonName() {
        List<Long> terms = jdbc.queryForList(
                "SELECT term FROM search_terms WHERE seq IN (?, ?) GROUP BY term HAVING COUNT(*) = 2",
                Long.class,
                ORDERS,
                ORDERS - 20);
        terms.forEach(term -> jdbc.update(
                "INSERT INTO search_terms SELECT ?, seq FROM orders FORCE INDEX (id) WHERE seq % 20 = 0 AND seq <= ?",
                term, INDEXED_BY_SQL));
    }

    /** The count of rows is the whole server's, so we take the lowest of several tries. */
    private void measure(Request request, int expectedOrders) {
        List<Long> rows = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            long before = rowsRead();
            long startNanos = System.nanoTime();
            Answer answer = request.sendOnceUnchecked();
            times.add((System.nanoTime() - startNanos) / 1_000_000);
            rows.add(rowsRead() - before);
            assertThat(answer.is(200).json().get("items")).as("%s", request).hasSize(expectedOrders);
        }
        long fewest = rows.stream().min(Long::compare).orElseThrow();
        System.out.printf("%s: %d rows read, %s ms%n", request.path(), fewest, times);
        assertThat(fewest).as("rows read for %s", request).isLessThan(MOST_ROWS_READ);
    }

    private long rowsRead() {
        return jdbc.query("SHOW GLOBAL STATUS LIKE 'Handler_read%'", (row, n) -> row.getLong(2)).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static Instant timeOf(int order) {
        return Instant.ofEpochMilli(FIRST_MS + order * 30_000L);
    }

    private static void print(String what, long startNanos) {
        System.out.printf("%s: %d ms%n", what, (System.nanoTime() - startNanos) / 1_000_000);
    }
}
