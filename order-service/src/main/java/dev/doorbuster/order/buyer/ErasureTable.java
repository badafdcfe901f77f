package dev.doorbuster.order.buyer;

import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** How far each erasure has come, so that a repeat can finish one that was cut off. */
@Mapper
interface ErasureTable {
    /** An erasure that is still under way keeps its anonymous id. */
    @Insert("""
            INSERT INTO erasures (buyer_hash, anonymous_id, started_ms) VALUES (#{hash}, #{anonymousId}, #{nowMs})
            ON DUPLICATE KEY UPDATE anonymous_id = COALESCE(anonymous_id, #{anonymousId}), started_ms = #{nowMs}""")
    void beginOrResume(String hash, String anonymousId, long nowMs);

    @Select("SELECT anonymous_id FROM erasures WHERE buyer_hash = #{hash}")
    String anonymousId(String hash);

    @Select("SELECT events_below FROM erasures WHERE buyer_hash = #{hash}")
    long eventsBelow(String hash);

    @Update("UPDATE erasures SET events_below = #{seq} WHERE buyer_hash = #{hash}")
    void setEventsBelow(String hash, long seq);

    @Update("UPDATE erasures SET cart_version = GREATEST(cart_version, #{version}) WHERE buyer_hash = #{hash}")
    void refuseCartsUpTo(String hash, long version);

    /** From now on, nothing links the buyer with their anonymous id. */
    @Update("""
            UPDATE erasures SET anonymous_id = NULL, events_below = 0
            WHERE buyer_hash = #{hash} AND anonymous_id = #{anonymousId}""")
    void finish(String hash, String anonymousId);

    @Delete("DELETE FROM erasures WHERE anonymous_id IS NULL AND started_ms < #{cutoffMs}")
    void deleteFinishedBefore(long cutoffMs);
}
