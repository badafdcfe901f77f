package dev.doorbuster.inventory.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The log of changed products, which tells every instance what its index must read again. */
@Component
public class ProductChanges {
    private static final int MOST_LISTED = 1_000;
    private static final int KEPT = 5_000;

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
        for (String sku : skus.size() > MOST_LISTED ? Collections.<@Nullable String>singleton(null) : skus) {
            rows.add(new Object[] {++revision, stamp, sku});
        }
        jdbc.batchUpdate("INSERT INTO product_changes (revision, stamp, sku) VALUES (?, ?, ?)", rows);
        long lastOld = revision - KEPT;
        jdbc.update("DELETE FROM product_changes WHERE revision BETWEEN 1 AND ?", lastOld);
    }
}
