package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Terms;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The code and the limits on uses have columns too, because MySQL and the ledger act on them. */
@Mapper
interface PromotionTable {
    @Select("SELECT * FROM promotions WHERE id = #{id}")
    @Nullable
    StoredPromotion find(String id);

    @Select("SELECT * FROM promotions WHERE id = #{id} FOR UPDATE")
    @Nullable
    StoredPromotion lock(String id);

    @Select("SELECT * FROM promotions ${ew.customSqlSegment}")
    List<StoredPromotion> select(@Param("ew") QueryWrapper<StoredPromotion> query);

    @Select("SELECT id FROM promotions WHERE code = #{code}")
    @Nullable
    String holderOf(String code);

    @Select("SELECT COUNT(*) FROM promotions WHERE deleted = FALSE")
    int countUndeleted();

    @Insert("""
            INSERT INTO promotions (id, definition, code, max_uses, max_uses_per_buyer, revision, created_ms)
            VALUES (#{id}, #{definition}, #{terms.code}, #{terms.maxUses}, #{terms.maxUsesPerBuyer}, #{revision},
                #{nowMs})""")
    void insert(String id, String definition, Terms terms, long revision, long nowMs);

    @Update("""
            UPDATE promotions SET definition = #{definition}, code = #{terms.code}, max_uses = #{terms.maxUses},
                max_uses_per_buyer = #{terms.maxUsesPerBuyer}, revision = #{revision}
            WHERE id = #{id}""")
    int replace(String id, String definition, Terms terms, long revision);

    @Update("UPDATE promotions SET deleted = TRUE, code = NULL, revision = #{revision} WHERE id = #{id}")
    int markDeleted(String id, long revision);
}
