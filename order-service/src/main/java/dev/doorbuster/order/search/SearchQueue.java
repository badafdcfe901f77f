package dev.doorbuster.order.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The stored orders that the index must read again. A new order needs no entry, because the index finds it by itself. */
@Component
public class SearchQueue {
    private final JdbcTemplate jdbc;

    SearchQueue(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Call this in the transaction that changes an address or a provider's reference. A whole batch takes one row. */
    public void add(Collection<String> orderIds) {
        if (!orderIds.isEmpty()) {
            jdbc.update(
                    "INSERT INTO search_queue (size, order_ids) VALUES (?, ?)",
                    orderIds.size(),
                    JsonMapper.shared().writeValueAsString(orderIds));
        }
    }

    private record Row(long seq, int size) {}

    /** Removes the newest rows until they hold {@code wanted} ids. The caller's transaction has locked the index. */
    List<String> take(int wanted) {
        List<Row> newest = jdbc.query(
                "SELECT seq, size FROM search_queue ORDER BY seq DESC LIMIT " + wanted,
                (row, n) -> new Row(row.getLong(1), row.getInt(2)));
        int rows = 0;
        for (int size = 0; rows < newest.size() && size < wanted; rows++) {
            size += newest.get(rows).size();
        }
        List<String> orderIds = new ArrayList<>();
        if (rows > 0) {
            String taken = newest.stream()
                    .limit(rows)
                    .map(row -> Long.toString(row.seq()))
                    .collect(Collectors.joining(",", " WHERE seq IN (", ")"));
            jdbc.query("SELECT order_ids FROM search_queue" + taken, row -> {
                orderIds.addAll(List.of(JsonMapper.shared().readValue(row.getString(1), String[].class)));
            });
            jdbc.update("DELETE q FROM search_queue q FORCE INDEX (PRIMARY)" + taken);
        }
        return orderIds;
    }
}
