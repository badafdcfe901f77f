package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.cart.pricing.Terms;
import dev.doorbuster.common.ledger.PlainReads;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Update;

/** A promotion is stored as JSON. Its code and its limits on uses have columns too, because SQL needs them. */
@Mapper
interface PromotionTable extends PlainReads<StoredPromotion> {
    void insert(StoredPromotion row);

    long selectCount(@Param("ew") QueryWrapper<StoredPromotion> query);

    /** Reads only 25 rows at a time, as the caller goes on, because a row can have over 100 KB. */
    default Iterable<StoredPromotion> newestFirst(long beforeSeq, Consumer<QueryWrapper<StoredPromotion>> filter) {
        return () -> Stream.iterate(
                        rowsBefore(beforeSeq, filter),
                        rows -> !rows.isEmpty(),
                        rows -> rowsBefore(rows.get(rows.size() - 1).seq(), filter))
                .flatMap(List::stream)
                .iterator();
    }

    default List<StoredPromotion> rowsBefore(long seq, Consumer<QueryWrapper<StoredPromotion>> filter) {
        return selectList(new QueryWrapper<StoredPromotion>()
                .lt("seq", seq)
                .and(filter)
                .orderByDesc("seq")
                .last("LIMIT 25"));
    }

    @Update("""
            UPDATE promotions SET definition = #{definition}, code = #{terms.code}, max_uses = #{terms.maxUses},
                max_uses_per_buyer = #{terms.maxUsesPerBuyer}, revision = #{revision}
            WHERE id = #{id}""")
    int replace(String id, String definition, Terms terms, long revision);

    @Update("UPDATE promotions SET codes = codes + #{count} WHERE id = #{id}")
    int addCodes(String id, int count);

    @Update("UPDATE promotions SET deleted = TRUE, code = NULL, revision = #{revision} WHERE id = #{id}")
    int markDeleted(String id, long revision);
}
