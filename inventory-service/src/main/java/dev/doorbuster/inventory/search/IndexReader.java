package dev.doorbuster.inventory.search;

import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.Placeholders;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** Reads from MySQL what an index needs to know of products. */
@Component
record IndexReader(JdbcTemplate jdbc) {
    private static final int ROWS_PER_QUERY = 1_000;
    private static final String COLUMNS =
            "seq, title, variant_options, sku, merchant_sku, price, variant_group, category, more_categories, active,"
                    + " sale_only, image_url IS NOT NULL";
    private static final String CHECKSUM = "CRC32(CONCAT_WS('|', " + COLUMNS + ")) >> 1";

    /**
     * Some products, newest first.
     *
     * @param bytes about how much of the heap they take in an index
     * @param complete false if older ones were left out for lack of room
     */
    record Read(List<IndexedProduct> products, long bytes, boolean complete) {}

    /** Reads from this product back to the oldest, or until they take {@code mostBytes}. */
    Read from(long newestSeq, long mostBytes) {
        Rows rows = new Rows(mostBytes);
        for (long seq = newestSeq;
                ;
                seq = rows.products.get(rows.products.size() - 1).seq() - 1) {
            int before = rows.products.size();
            select(rows, "seq <= ?", ROWS_PER_QUERY, seq);
            if (rows.full || rows.products.size() - before < ROWS_PER_QUERY) {
                return rows.result();
            }
        }
    }

    Read withSkus(Collection<String> skus) {
        return select(new Rows(Long.MAX_VALUE), "sku IN " + Placeholders.of(skus), skus.size(), skus.toArray());
    }

    Read withEitherSku(String sku) {
        return select(new Rows(Long.MAX_VALUE), "sku = ? OR merchant_sku = ?", ROWS_PER_QUERY, sku, sku);
    }

    Read ofGroup(String group, int most) {
        return select(new Rows(Long.MAX_VALUE), "variant_group = ?", most, group);
    }

    /** Compares the sum of the products' checksums with that of MySQL's rows. */
    boolean agreesWith(ProductIndex index, long oldestSeq) {
        long inMemory = index.products().stream()
                .filter(product -> product.seq() >= oldestSeq)
                .mapToLong(IndexedProduct::checksum)
                .sum();
        String sql = "SELECT COALESCE(SUM(" + CHECKSUM + "), 0) FROM products WHERE seq >= ?";
        return inMemory == Objects.requireNonNull(jdbc.queryForObject(sql, Long.class, oldestSeq));
    }

    private Read select(Rows rows, String condition, int most, Object... values) {
        jdbc.query(
                "SELECT %s, %s FROM products WHERE %s ORDER BY seq DESC LIMIT %s"
                        .formatted(COLUMNS, CHECKSUM, condition, most),
                rows,
                values);
        return rows.result();
    }

    /** Collects the rows and counts their bytes. A text that many products repeat is kept only once. */
    private static final class Rows implements RowCallbackHandler {
        /** The record, its signature, and its places in the index's arrays. */
        private static final int PRODUCT_BYTES = 116;
        /** A string without its characters, or a short list. */
        private static final int OBJECT_BYTES = 44;

        private final List<IndexedProduct> products = new ArrayList<>();
        private final Map<String, String> names = new HashMap<>();
        private final Map<String, String> optionValues = new HashMap<>();
        private final Map<List<@Nullable String>, List<String>> categories = new HashMap<>();
        private final long mostBytes;
        private String lastTitle = "";
        private String lastTitleFolded = "";
        private long bytes;
        private boolean full;

        Rows(long mostBytes) {
            this.mostBytes = mostBytes;
        }

        @Override
        public void processRow(ResultSet row) throws SQLException {
            full = bytes >= mostBytes;
            if (full) {
                return;
            }
            String options = row.getString(3);
            String merchantSku = row.getString(5);
            String group = row.getString(7);
            bytes += PRODUCT_BYTES;
            products.add(new IndexedProduct(
                    row.getLong(1),
                    title(row.getString(2)),
                    options == null ? "" : optionValues.computeIfAbsent(options, this::valuesOf),
                    counted(SearchText.fold(row.getString(4))),
                    merchantSku == null ? null : counted(SearchText.fold(merchantSku)),
                    row.getLong(6),
                    group == null ? null : shared(group),
                    categories.computeIfAbsent(Arrays.asList(row.getString(8), row.getString(9)), this::categoriesOf),
                    row.getBoolean(10),
                    row.getBoolean(11),
                    row.getBoolean(12),
                    row.getInt(13)));
        }

        /** Variants usually follow each other, and have the same title. */
        private String title(String title) {
            if (!title.equals(lastTitle)) {
                lastTitle = title;
                lastTitleFolded = counted(SearchText.spaced(SearchText.fold(title)));
            }
            return lastTitleFolded;
        }

        /** The JSON is counted too, because it stays in a map until the reading ends. */
        private String valuesOf(String json) {
            String values = String.join(" ", StoredLists.options(counted(json)).values());
            return counted(SearchText.spaced(SearchText.fold(values)));
        }

        private List<String> categoriesOf(List<@Nullable String> columns) {
            List<String> all = StoredLists.categories(columns.get(0), columns.get(1));
            bytes += 4L * OBJECT_BYTES
                    + 2L * Objects.toString(columns.get(1), "").length()
                    + 4L * all.size();
            return all.stream().map(this::shared).toList();
        }

        private String shared(String name) {
            return names.computeIfAbsent(name, this::counted);
        }

        /** Java keeps a text in one byte for each character, unless any of them is beyond Latin-1. */
        private String counted(String text) {
            int width = 1;
            for (int i = 0; i < text.length() && width == 1; i++) {
                width = text.charAt(i) > 0xFF ? 2 : 1;
            }
            bytes += OBJECT_BYTES + (long) width * text.length();
            return text;
        }

        Read result() {
            return new Read(products, bytes, !full);
        }
    }
}
