package dev.doorbuster.inventory.picture;

import dev.doorbuster.common.ledger.Transactions;
import java.util.List;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
record PictureTable(JdbcTemplate jdbc, Transactions transactions) {
    boolean has(String id) {
        return !jdbc.queryForList("SELECT width FROM pictures WHERE id = ?", Integer.class, id)
                .isEmpty();
    }

    Optional<ScaledPicture> find(String id, int width) {
        return jdbc
                .query(
                        "SELECT content_type, content FROM pictures WHERE id = ? AND width = ?",
                        (row, index) ->
                                new ScaledPicture(width, MediaType.parseMediaType(row.getString(1)), row.getBytes(2)),
                        id,
                        width)
                .stream()
                .findFirst();
    }

    /** Stores all sizes or none. If another instance has just stored the same picture, that one stays. */
    void add(String id, List<ScaledPicture> sizes) {
        transactions.run(() -> sizes.forEach(size -> jdbc.update(
                "INSERT INTO pictures (id, width, content_type, content) VALUES (?, ?, ?, ?)"
                        + " ON DUPLICATE KEY UPDATE id = id",
                id,
                size.width(),
                size.type().toString(),
                size.content())));
    }
}
