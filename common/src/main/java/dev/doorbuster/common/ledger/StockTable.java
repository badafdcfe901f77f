package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** Counts change only through {@link StockLedger}, {@link CartStock} and the inventory service's imports. All journal each change. */
@Mapper
public interface StockTable {
    @Insert("INSERT INTO stock (sku) VALUES (#{sku})")
    void insertEmpty(String sku);

    @Select("SELECT * FROM stock WHERE sku = #{sku}")
    @Nullable
    Stock find(String sku);

    @Select("SELECT * FROM stock ${ew.customSqlSegment}")
    List<Stock> select(@Param("ew") QueryWrapper<Stock> query);

    @Select("SELECT * FROM stock_movements ${ew.customSqlSegment}")
    List<JournalEntry> journal(@Param("ew") QueryWrapper<JournalEntry> query);

    @Select("""
            SELECT sku, 0 AS total, SUM(available) AS available, SUM(allocated) AS allocated, SUM(held) AS held,
                SUM(sold) AS sold
            FROM stock_movements WHERE sale_id = #{saleId} GROUP BY sku""")
    List<Stock> journaledFor(String saleId);

    @Update("""
            UPDATE stock SET total = total + #{total}, available = available + #{available},
                allocated = allocated + #{allocated}, held = held + #{held}, sold = sold + #{sold}
            WHERE sku = #{sku} AND available + #{available} >= 0""")
    int addIfAvailable(Stock change);

    @Insert("""
            INSERT INTO stock_movements (sku, kind, sale_id, reason, available, allocated, held, sold, created_ms)
            VALUES (#{change.sku}, #{kind}, #{saleId}, #{reason}, #{change.available}, #{change.allocated},
                #{change.held}, #{change.sold}, #{nowMs})""")
    void record(Stock change, Movement kind, @Nullable String saleId, @Nullable String reason, long nowMs);
}
