package dev.doorbuster.system.simulation;

import dev.doorbuster.common.gate.GateScripts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.data.redis.core.HashOperations;

/**
 * Both stores as they are, read with none of the services' queries or scripts.
 *
 * @param waitedFor the SKUs that are kept for a waiting list; each is one letter
 * @param claims the stored orders and withdrawals, by id
 * @param unstored the claims that are pending at the gate and not in MySQL, by id
 */
record Snapshot(
        String phase,
        long version,
        String waitedFor,
        Map<String, Row> claims,
        Map<String, String> gate,
        Set<String> pending,
        Map<String, Row> unstored) {

    /** A withdrawal has no buyer. {@code restocked} is the part of {@code quantity} that refunds have put back. */
    record Row(String id, String buyer, String sku, long quantity, String status, long restocked) {
        boolean paid() {
            return status.equals("PAID") || status.equals("REFUNDED");
        }

        boolean live() {
            return status.equals("PENDING_PAYMENT") || paid();
        }
    }

    static Snapshot of(Stores stores, String saleId) {
        Map<String, Object> sale =
                stores.sql.queryForMap("SELECT phase, version, COALESCE(lined_skus, '') AS lined FROM sales");
        Map<String, Row> claims = stores
                .sql
                .query(
                        """
                SELECT id, buyer_id AS buyer, sku, quantity, status, restocked_units FROM orders
                UNION ALL SELECT id, '', sku, quantity, status, 0 FROM sale_withdrawals""",
                        (row, index) -> new Row(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                row.getLong(4),
                                row.getString(5),
                                row.getLong(6)))
                .stream()
                .collect(Collectors.toMap(Row::id, row -> row));
        List<String> keys = GateScripts.keys(saleId);
        HashOperations<String, String, String> hashes = stores.redis.opsForHash();
        Set<String> pending = stores.redis.opsForZSet().range(keys.get(3), 0, -1);
        Map<String, Row> unstored = new HashMap<>();
        hashes.entries(keys.get(1)).forEach((id, record) -> {
            String[] fields = record.split(" ", -1);
            if (pending.contains(id) && !claims.containsKey(id)) {
                unstored.put(id, new Row(id, fields[5], fields[4], Long.parseLong(fields[2]), fields[0], 0));
            }
        });
        return new Snapshot(
                (String) sale.get("phase"),
                (Long) sale.get("version"),
                (String) sale.get("lined"),
                claims,
                hashes.entries(keys.get(0)),
                pending,
                unstored);
    }

    boolean gateInStep() {
        return Long.toString(version).equals(gate.get("version"));
    }

    boolean settled() {
        return phase.equals("SETTLED");
    }

    /** Empty if MySQL does not have it. */
    String status(String id) {
        return claims.containsKey(id) ? claims.get(id).status() : "";
    }

    long units(String sku, String status) {
        return sum(claims, row -> row.sku().equals(sku) && row.status().equals(status));
    }

    long sold(String sku) {
        return sum(claims, row -> row.sku().equals(sku) && row.paid());
    }

    /** In live orders, or withdrawn by the shop. */
    long gone(String sku) {
        return units(sku, "PENDING_PAYMENT") + sold(sku) + units(sku, "WITHDRAWN");
    }

    long queued(String sku) {
        return sum(unstored, row -> row.sku().equals(sku));
    }

    long liveOf(String buyer) {
        return sum(claims, row -> row.buyer().equals(buyer) && row.live());
    }

    /** An id in a household is the sale's id, {@code -h}, the household's 14 digits, and the request. */
    static String householdOf(String id) {
        return id.startsWith("-h", 16) ? id.substring(18, 32) : "";
    }

    static String requestOf(String id) {
        return id.substring(householdOf(id).isEmpty() ? 17 : 32);
    }

    long liveOfHousehold(String id) {
        return sum(claims, row -> householdOf(row.id()).equals(householdOf(id)) && row.live());
    }

    long queuedOfHousehold(String id) {
        return sum(unstored, row -> householdOf(row.id()).equals(householdOf(id)));
    }

    long queuedOf(String buyer) {
        return sum(unstored, row -> row.buyer().equals(buyer));
    }

    private static long sum(Map<String, Row> rows, Predicate<Row> counts) {
        return rows.values().stream()
                .filter(counts)
                .mapToLong(row -> row.quantity() - row.restocked())
                .sum();
    }
}
