package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.ledger.Transactions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The mails that wait: reminders, deferred mails, and those that wait for a refund or for an address. */
@Component
record PlannedMailTable(JdbcTemplate jdbc, Transactions transactions) {
    /** Adds the mails, or moves their times. The rows are sorted, so that two batches cannot deadlock. */
    void save(List<PlannedMail> mails) {
        if (mails.isEmpty()) {
            return;
        }
        jdbc.batchUpdate(
                "INSERT INTO planned_mails (id, kind, order_id, sale_id, buyer_id, detail, since_ms, due_ms, bulk)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE due_ms = VALUES(due_ms)",
                mails.stream()
                        .sorted(Comparator.comparing(PlannedMail::id))
                        .map(mail -> new Object[] {
                            mail.id(),
                            mail.kind().name(),
                            mail.orderId(),
                            mail.saleId(),
                            mail.buyerId(),
                            mail.detail(),
                            mail.sinceMs(),
                            mail.dueMs(),
                            mail.isOfLostTicket()
                        })
                        .toList());
    }

    /** With the grouping, MySQL reads only two entries of the index. */
    Optional<Long> firstDueMs() {
        return jdbc.query("SELECT MIN(due_ms) FROM planned_mails GROUP BY bulk", (row, n) -> row.getLong(1)).stream()
                .min(Comparator.naturalOrder());
    }

    /** Returns mails that are due, those about lost tickets last, and hides them from other instances for a while. */
    List<PlannedMail> take(int limit, long nowMs, long hiddenUntilMs) {
        return transactions.call(() -> {
            List<PlannedMail> due = jdbc.query(
                    "SELECT * FROM planned_mails FORCE INDEX (by_due) WHERE bulk IN (0, 1) AND due_ms <= ?"
                            + " ORDER BY bulk, due_ms LIMIT ? FOR UPDATE SKIP LOCKED",
                    (row, n) -> new PlannedMail(
                            row.getString("id"),
                            PlannedMail.Kind.valueOf(row.getString("kind")),
                            row.getString("order_id"),
                            row.getString("sale_id"),
                            row.getString("buyer_id"),
                            row.getString("detail"),
                            row.getLong("since_ms"),
                            row.getLong("due_ms")),
                    nowMs,
                    limit);
            save(due.stream().map(mail -> mail.dueAt(hiddenUntilMs)).toList());
            return due;
        });
    }

    /** Saves {@code next}, and removes the taken mails that are not among them. */
    void replace(List<PlannedMail> taken, List<PlannedMail> next) {
        Set<String> kept = next.stream().map(PlannedMail::id).collect(Collectors.toSet());
        List<String> gone = taken.stream()
                .map(PlannedMail::id)
                .filter(id -> !kept.contains(id))
                .toList();
        // In this order, a crash between the two repeats a mail and loses none.
        save(next);
        if (!gone.isEmpty()) {
            jdbc.update("DELETE FROM planned_mails WHERE id IN " + Placeholders.of(gone), gone.toArray());
        }
    }

    void removeOf(String buyerId) {
        jdbc.update("DELETE FROM planned_mails WHERE bulk = 1 AND buyer_id = ?", buyerId);
    }

    void removeAll() {
        jdbc.update("DELETE FROM planned_mails");
    }
}
