package dev.doorbuster.inventory.productimport;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.inventory.productfile.ProductRow;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.ResultMap;
import org.apache.ibatis.annotations.Select;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Reads and writes hundreds of products with one statement. The writes use JDBC, which binds many values faster. */
@Component
record ProductBatches(Queries queries, JdbcTemplate jdbc) {
    /** With the longest texts, a statement for this many rows has 11 MB, and the driver makes several copies of it. */
    private static final int BATCH = 200;

    private static final String INSERT = """
            INSERT INTO products (seq, sku, title, price, description, image_url, category, active, sale_only,
                merchant_sku, shipping_profile, per_buyer_limit, variant_group, variant_options, more_categories)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    @Mapper
    interface Queries {
        /** The index is forced because a locking scan of the table would also wait for other products' rows. */
        @Select("SELECT * FROM products FORCE INDEX (sku) ${ew.customSqlSegment}")
        @ResultMap("dev.doorbuster.inventory.product.ProductList.product")
        List<Product> select(@Param("ew") QueryWrapper<Product> query);

        @Select("SELECT sku FROM products WHERE sku LIKE '0%' AND sku REGEXP '^[0-9]+$' LIMIT #{limit}")
        List<String> zeroPadded(int limit);
    }

    /** The products that have one merchantSku. */
    record Owners(String merchantSku, int count, String firstSku, String lastSku) {}

    static void inBatches(List<ProductRow> rows, Consumer<List<ProductRow>> work) {
        for (int from = 0; from < rows.size(); from += BATCH) {
            work.accept(rows.subList(from, Math.min(rows.size(), from + BATCH)));
        }
    }

    static List<String> skus(List<ProductRow> rows) {
        return rows.stream().map(ProductRow::sku).toList();
    }

    Map<String, Product> find(List<String> skus) {
        return skus.isEmpty() ? Map.of() : select(new QueryWrapper<Product>().in("sku", skus));
    }

    Map<String, Owners> ownersOf(List<String> merchantSkus) {
        Map<String, Owners> owners = new HashMap<>();
        if (!merchantSkus.isEmpty()) {
            jdbc.query(
                            "SELECT merchant_sku, COUNT(*), MIN(sku), MAX(sku) FROM products FORCE INDEX (by_merchant_sku)"
                                    + " WHERE merchant_sku IN " + Placeholders.of(merchantSkus)
                                    + " GROUP BY merchant_sku",
                            (row, index) ->
                                    new Owners(row.getString(1), row.getInt(2), row.getString(3), row.getString(4)),
                            merchantSkus.toArray())
                    .forEach(each -> owners.put(each.merchantSku(), each));
        }
        return owners;
    }

    /** Returns, by SKU, the id of a sale that sells the product now or will do so. */
    Map<String, String> salesOf(List<String> skus, long nowMs) {
        return jdbc
                .query(
                        "SELECT i.sku, MIN(s.id) FROM sales s JOIN sale_items i ON i.sale_id = s.id"
                                + " WHERE s.phase IN ('ACTIVE', 'PAUSED') AND s.ends_ms > ? AND i.stocked > i.withdrawn"
                                + " AND i.sku IN " + Placeholders.of(skus) + " GROUP BY i.sku",
                        (row, index) -> Map.entry(row.getString(1), row.getString(2)),
                        Stream.concat(Stream.of(nowMs), skus.stream()).toArray())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Map<String, Product> lock(List<String> skus) {
        return select(
                new QueryWrapper<Product>().in("sku", skus).orderByAsc("sku").last("FOR UPDATE"));
    }

    /** Returns SKUs such as 00123, which have only digits and start with 0. */
    List<String> zeroPadded(int limit) {
        return queries.zeroPadded(limit);
    }

    void insert(List<Product> products) {
        jdbc.batchUpdate(INSERT, products, Integer.MAX_VALUE, ProductBatches::bind);
    }

    /** This update is written as an insert, because the driver can merge only inserts into one statement. */
    void replace(List<Product> locked) {
        jdbc.batchUpdate(INSERT + """
                 ON DUPLICATE KEY UPDATE title = VALUES(title), price = VALUES(price),
                    description = VALUES(description), image_url = VALUES(image_url), category = VALUES(category),
                    active = VALUES(active), sale_only = VALUES(sale_only), merchant_sku = VALUES(merchant_sku),
                    shipping_profile = VALUES(shipping_profile), per_buyer_limit = VALUES(per_buyer_limit),
                    variant_group = VALUES(variant_group), variant_options = VALUES(variant_options),
                    more_categories = VALUES(more_categories)\
                """, locked, Integer.MAX_VALUE, ProductBatches::bind);
    }

    private Map<String, Product> select(QueryWrapper<Product> query) {
        return queries.select(query).stream().collect(Collectors.toMap(Product::sku, product -> product));
    }

    private static void bind(PreparedStatement row, Product product) throws SQLException {
        row.setObject(1, product.seq() == 0 ? null : product.seq());
        row.setString(2, product.sku());
        row.setString(3, product.title());
        row.setLong(4, product.price());
        row.setString(5, product.description());
        row.setString(6, product.imageUrl());
        row.setString(7, product.category());
        row.setBoolean(8, product.active());
        row.setBoolean(9, product.saleOnly());
        row.setString(10, product.merchantSku());
        row.setString(11, product.shippingProfile());
        row.setObject(12, product.perBuyerLimit());
        row.setString(13, product.variantGroup());
        row.setString(14, product.variantOptions());
        row.setString(15, product.moreCategories());
    }
}
