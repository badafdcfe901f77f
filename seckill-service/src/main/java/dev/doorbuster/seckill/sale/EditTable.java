package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Sale;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Admins' edits of sales, and the pausing of campaigns. */
@Mapper
interface EditTable {

    @Update("""
            UPDATE sales SET campaign = #{campaign}, per_buyer_limit = #{perBuyerLimit}, starts_ms = #{startsMs},
                ends_ms = #{endsMs}, payment_window_seconds = #{paymentWindowSeconds}, shipping_fee = #{shippingFee},
                requires_address = #{requiresAddress}, rehearsal = #{rehearsal}, household_limit = #{householdLimit},
                rules = #{rules}, shipping_profile = #{shippingProfile}
            WHERE id = #{id}""")
    void replaceTerms(Sale sale);

    /** An item from which units were withdrawn stays, with none on sale, because the gate counts that withdrawal. */
    @Delete("DELETE FROM sale_items WHERE sale_id = #{saleId} AND stocked = 0")
    void deleteEmptyItems(String saleId);

    @Update("""
            UPDATE sales FORCE INDEX (by_campaign) SET version = version + 1, phase = #{to}
            WHERE campaign = #{campaign} AND phase = #{from} AND ends_ms > #{nowMs}""")
    void advanceCampaign(String campaign, Sale.Phase from, Sale.Phase to, long nowMs);

    /**
     * The first heartbeat of a sale that was just created or brought forward. The instances may take one regular check to
     * learn of the sale, and its gate can take claims meanwhile. So this heartbeat is dated that far ahead.
     */
    @Insert("INSERT INTO gate_heartbeats (sale_id, beat_ms) VALUES (#{saleId}, " + HeartbeatTable.NOW_MS + " + "
            + (Timing.RECHECK_MS + Timing.SIGNAL_GAP_MS) + ") ON DUPLICATE KEY UPDATE beat_ms = VALUES(beat_ms)")
    void beatAhead(String saleId);

    @Select("SELECT * FROM sales WHERE phase IN ('ACTIVE', 'PAUSED') AND starts_ms > #{atMs} AND version > 1")
    List<Sale> changedAndStartingAfter(long atMs);
}
