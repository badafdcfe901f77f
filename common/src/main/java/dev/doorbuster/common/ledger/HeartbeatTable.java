package dev.doorbuster.common.ledger;

import dev.doorbuster.common.gate.Timing;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/**
 * Says whether anyone may still be selling through a sale's gate, or still has claims from it to store. MySQL's clock
 * times it, so the instances' clocks need not agree.
 */
@Mapper
public interface HeartbeatTable {
    long GRACE_MS = Timing.GRACE_MS;

    String NOW_MS = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000";

    /** Takes the ids in ascending order. */
    @Insert(
            "<script>INSERT INTO gate_heartbeats (sale_id, beat_ms) VALUES <foreach collection='saleIds' item='id' separator=','>(#{id}, "
                    + NOW_MS + ")</foreach> ON DUPLICATE KEY UPDATE beat_ms = " + NOW_MS + "</script>")
    void beat(@Param("saleIds") List<String> saleIds);

    @Select("SELECT COUNT(*) FROM gate_heartbeats WHERE sale_id = #{saleId} AND beat_ms > " + NOW_MS + " - " + GRACE_MS)
    boolean inGrace(String saleId);

    /** Blocks the next heartbeat until this transaction ends, so the sync after that heartbeat sees what it sold. */
    default boolean lockAndCheckGrace(String saleId) {
        insertOrLock(saleId);
        return inGrace(saleId);
    }

    @Insert("INSERT INTO gate_heartbeats (sale_id) VALUES (#{saleId}) ON DUPLICATE KEY UPDATE sale_id = sale_id")
    void insertOrLock(String saleId);

    @Insert("""
            INSERT INTO gate_heartbeats (sale_id, settling) VALUES (#{saleId}, #{settling})
            ON DUPLICATE KEY UPDATE settling = #{settling}""")
    void setSettling(String saleId, boolean settling);
}
