package dev.doorbuster.inventory.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The log of changed products, which tells every instance what its index must read again. */
@Component
public class ProductChanges {
    /** The log keeps this many changes. An index that is further behind reads all products again. */
    private static final int KEPT = 1_000;

    private final JdbcTemplate jdbc;

    ProductChanges(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Notes that these products were created or edited. Call it last in their transaction: it locks the log until the
     * commit, so that changes are numbered in the order in which they become visible.
     */
    public void record(Collection<String> skus) {
        if (skus.isEmpty()) {
            return;
        }
        jdbc.queryForList("SELECT stamp FROM product_changes WHERE revision = 0 FOR UPDATE");
        long revision =
                Objects.requireNonNull(jdbc.queryForObject("SELECT MAX(revision) FROM product_changes", Long.class));
        long stamp = ThreadLocalRandom.current().nextLong();
        List<Object[]> rows = new ArrayList<>();
        for (String sku : skus.size() > KEPT ? Collections.<@Nullable String>singleton(null) : skus) {
            rows.add(new Object[] {++revision, stamp, sku});
        }
        jdbc.batchUpdate("INSERT INTO product_changes (revision, stamp, sku) VALUES (?, ?, ?)", rows);
        jdbc.update("DELETE FROM product_changes WHERE revision BETWEEN 1 AND ?", revision - KEPT - 1);
    }

    /**
     * Names a state of the products.
     *
     * @param stamp tells a change from one that got the same revision after a backup was restored
     * @param newestSeq shows products that were created without a note in the log
     */
    record Version(long revision, long stamp, long newestSeq) {}

    private record Change(long stamp, @Nullable String sku) {}

    Version latest() {
        return jdbc.queryForObject("""
                SELECT revision, stamp, (SELECT COALESCE(MAX(seq), 0) FROM products)
                FROM product_changes ORDER BY revision DESC LIMIT 1""", (row, number) -> new Version(row.getLong(1), row.getLong(2), row.getLong(3)));
    }

    /** Returns the SKUs that changed after one version and up to another, or null if the log does not list them all. */
    @Nullable
    Set<String> between(Version old, Version latest) {
        long count = latest.revision() - old.revision();
        if (count < 0 || count > KEPT) {
            return null;
        }
        List<Change> log = jdbc.query(
                "SELECT stamp, sku FROM product_changes WHERE revision BETWEEN ? AND ? ORDER BY revision",
                (row, number) -> new Change(row.getLong(1), row.getString(2)),
                old.revision(),
                latest.revision());
        if (log.size() != count + 1 || log.get(0).stamp() != old.stamp()) {
            return null;
        }
        Set<String> skus = new HashSet<>();
        for (Change change : log.subList(1, log.size())) {
            if (change.sku() == null) {
                return null;
            }
            skus.add(change.sku());
        }
        return skus;
    }
}
