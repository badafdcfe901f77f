package dev.doorbuster.common.ledger;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The e-mail addresses of the buyers who have an order. A buyer has one, which is the latest in their token. */
@Component
public class BuyerEmails {
    /** A login provider can give one address to several accounts. */
    private static final int MOST_BUYERS = 20;

    private final JdbcTemplate jdbc;

    BuyerEmails(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Takes one statement, and none for an empty map. The rows are sorted, so that two batches cannot deadlock. */
    public void save(Map<String, String> emailsByBuyer) {
        if (!emailsByBuyer.isEmpty()) {
            jdbc.batchUpdate(
                    "INSERT INTO buyer_emails (buyer_id, email) VALUES (?, ?) ON DUPLICATE KEY UPDATE email = VALUES(email)",
                    new TreeMap<>(emailsByBuyer)
                            .entrySet().stream()
                                    .map(each -> new Object[] {each.getKey(), each.getValue()})
                                    .toList());
        }
    }

    public @Nullable String of(String buyerId) {
        List<String> found =
                jdbc.query("SELECT email FROM buyer_emails WHERE buyer_id = ?", (row, n) -> row.getString(1), buyerId);
        return found.isEmpty() ? null : found.get(0);
    }

    /** The buyers who have this address, in any case. */
    public List<String> buyersWith(String email) {
        return jdbc.query(
                "SELECT buyer_id FROM buyer_emails WHERE email = ? LIMIT " + MOST_BUYERS,
                (row, n) -> row.getString(1),
                email);
    }

    public void delete(String buyerId) {
        jdbc.update("DELETE FROM buyer_emails WHERE buyer_id = ?", buyerId);
    }
}
