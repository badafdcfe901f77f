package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.attempt.Refusal;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
public interface SaleTable extends PlainReads<Sale> {
    default @Nullable Sale find(String id) {
        return selectById(id);
    }

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    @Nullable
    Sale findAndLock(String id);

    default Sale get(String id) {
        return existing(find(id));
    }

    default Sale lock(String id) {
        return existing(findAndLock(id));
    }

    private static Sale existing(@Nullable Sale sale) {
        if (sale == null) {
            throw Refusal.NO_SALE.problem().raise();
        }
        return sale;
    }

    default List<Sale> select(QueryWrapper<Sale> query) {
        return selectList(query);
    }

    /** Like {@link #running}, but includes the sales that start within a minute. */
    default List<Sale> live(long nowMs) {
        return running(nowMs + 60_000);
    }

    /** Reads the sales that have started or closed. A settled one stays in the list until its gate is synced. */
    @Select("""
            SELECT * FROM sales WHERE phase = 'CLOSED' OR (phase IN ('ACTIVE', 'PAUSED') AND starts_ms <= #{atMs})
            UNION ALL
            SELECT s.* FROM gate_heartbeats h JOIN sales s ON s.id = h.sale_id WHERE h.settling = TRUE""")
    List<Sale> running(long atMs);

    void insert(Sale sale);

    /** Raises the version of a locked sale, and returns the stamp for the orders of this transaction. */
    default long advance(Sale locked, Sale.Phase phase) {
        Transactions.expectRows(1, advanceFrom(locked.id(), locked.version(), phase));
        return locked.version() + 1;
    }

    default long advance(Sale locked) {
        return advance(locked, locked.phase());
    }

    @Update("UPDATE sales SET version = version + 1, phase = #{phase} WHERE id = #{id} AND version = #{version}")
    int advanceFrom(String id, long version, Sale.Phase phase);

    @Select("SELECT * FROM sale_items ${ew.customSqlSegment}")
    List<SaleItem> selectItems(@Param("ew") QueryWrapper<SaleItem> query);

    /** The items come in the order of their SKUs, which is the order in which their stock must be locked. */
    @Select("SELECT * FROM sale_items WHERE sale_id = #{saleId} ORDER BY sku")
    List<SaleItem> items(String saleId);

    /** An item that is there already keeps its units. */
    @Insert("""
            INSERT INTO sale_items (sale_id, sku, ordinal, title, image_url, price, list_price, merchant_sku,
                                    variant_group, variant_options)
            VALUES (#{saleId}, #{product.sku}, #{ordinal}, #{product.title}, #{product.imageUrl}, #{price}, #{product.price},
                    #{product.merchantSku}, #{product.variantGroup}, #{product.variantOptions})
            ON DUPLICATE KEY UPDATE ordinal = #{ordinal}, title = #{product.title}, image_url = #{product.imageUrl},
                                    price = #{price}, list_price = #{product.price}, merchant_sku = #{product.merchantSku},
                                    variant_group = #{product.variantGroup}, variant_options = #{product.variantOptions}""")
    void insertEmptyItem(String saleId, int ordinal, Product product, long price);

    @Update("""
            UPDATE sale_items SET stocked = stocked + #{stocked}, withdrawn = withdrawn + #{withdrawn},
                remaining = remaining + #{remaining}, returned = returned + #{returned}
            WHERE sale_id = #{saleId} AND sku = #{sku}""")
    int addToItem(String saleId, String sku, long stocked, long withdrawn, long remaining, long returned);

    @Select("SELECT status FROM sale_withdrawals WHERE id = #{id}")
    @Nullable
    String withdrawalStatus(String id);

    @Insert("""
            INSERT INTO sale_withdrawals (id, sale_id, sale_version, status, sku, quantity, created_ms)
            VALUES (#{claim.id}, #{saleId}, #{version}, #{status}, #{claim.sku}, #{claim.quantity}, #{claim.claimedMs})""")
    void insertWithdrawal(String saleId, long version, String status, Claim claim);
}
