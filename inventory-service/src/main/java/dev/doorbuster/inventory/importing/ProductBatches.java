package dev.doorbuster.inventory.importing;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.ledger.Product;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Reads and writes hundreds of products with one statement. The writes use JDBC, which binds many values faster. */
@Component
record ProductBatches(Queries queries, JdbcTemplate jdbc) {
    private static final String INSERT = """
            INSERT INTO products (seq, sku, title, price, description, image_url, category, active, sale_only)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    @Mapper
    interface Queries {
        /** The index is forced because a locking scan of the table would also wait for other products' rows. */
        @Select("SELECT * FROM products FORCE INDEX (sku) ${ew.customSqlSegment}")
        List<Product> select(@Param("ew") QueryWrapper<Product> query);

        @Select("SELECT sku FROM products WHERE sku LIKE '0%' AND sku REGEXP '^[0-9]+$' LIMIT #{limit}")
        List<String> zeroPadded(int limit);
    }

    Map<String, Product> find(List<String> skus) {
        return select(new QueryWrapper<Product>().in("sku", skus));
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
                    active = VALUES(active), sale_only = VALUES(sale_only)\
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
    }
}
