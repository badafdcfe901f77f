package dev.doorbuster.common.ledger;

import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface PromotionUseTable {
    String IDS = "<foreach item='id' collection='ids' open='(' separator=',' close=')'>#{id}</foreach>";

    record Limits(
            String id,
            long uses,
            @Nullable Integer maxUses,
            @Nullable Integer maxUsesPerBuyer,
            int codes) {
        boolean usedUpAfter(int change) {
            return maxUses != null && uses + change >= maxUses;
        }
    }

    record Use(String orderId, String buyerId, String promotionId) {}

    record Count(String promotionId, int uses) {}

    /** Locks in id order. Without the hint, MySQL scans a small table and locks in another order. */
    @Select(
            "<script>SELECT id, uses, max_uses, max_uses_per_buyer, codes FROM promotions FORCE INDEX (by_id) WHERE id IN "
                    + IDS + " ORDER BY id FOR UPDATE</script>")
    List<Limits> lock(@Param("ids") List<String> ids);

    @Update("""
            <script>UPDATE promotions FORCE INDEX (by_id) SET uses = uses + #{change} WHERE id IN
            <foreach item='each' collection='promotions' open='(' separator=',' close=')'>#{each.id}</foreach>
            </script>""")
    int addUses(List<Limits> promotions, int change);

    @Update("UPDATE promotions SET revision = #{revision} WHERE id = #{id}")
    void setRevision(String id, long revision);

    @Insert("""
            <script>INSERT INTO promotion_uses (order_id, buyer_id, promotion_id) VALUES
            <foreach item='use' collection='uses' separator=','>(#{use.orderId}, #{use.buyerId}, #{use.promotionId})</foreach></script>""")
    void insert(@Param("uses") List<Use> uses);

    @Select(
            "SELECT promotion_id, COUNT(*) AS uses FROM promotion_uses WHERE buyer_id = #{buyerId} GROUP BY promotion_id")
    List<Count> ofBuyer(String buyerId);

    @Select("<script>SELECT promotion_id, COUNT(*) AS uses FROM promotion_uses WHERE order_id IN " + IDS
            + " GROUP BY promotion_id</script>")
    List<Count> ofOrders(@Param("ids") List<String> orderIds);

    @Delete("<script>DELETE u FROM promotion_uses u FORCE INDEX (PRIMARY) WHERE order_id IN " + IDS + "</script>")
    int delete(@Param("ids") List<String> orderIds);

    @Select("<script>SELECT code FROM promotion_codes FORCE INDEX (by_code) WHERE order_id IS NULL AND code IN " + IDS
            + "</script>")
    List<String> unusedCodes(@Param("ids") List<String> codes);

    @Update("""
            <script>UPDATE promotion_codes FORCE INDEX (by_code) SET order_id = CASE code
            <foreach index='code' item='orderId' collection='orders'> WHEN #{code} THEN #{orderId} </foreach> END
            WHERE order_id IS NULL AND code IN
            <foreach index='code' item='orderId' collection='orders' open='(' separator=',' close=')'>#{code}</foreach>
            </script>""")
    int useCodes(@Param("orders") Map<String, String> orderByCode);

    @Update("<script>UPDATE promotion_codes FORCE INDEX (by_order) SET order_id = NULL WHERE order_id IN " + IDS
            + "</script>")
    void freeCodes(@Param("ids") List<String> orderIds);
}
