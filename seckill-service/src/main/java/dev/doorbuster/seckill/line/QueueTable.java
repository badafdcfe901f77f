package dev.doorbuster.seckill.line;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** How far a queue has come. The sale's lock guards its row. */
@Mapper
public interface QueueTable {

    /** The highest number of a ticket that is ranked at random. In a draw, all are. */
    String SHUFFLED = "COALESCE((SELECT shuffled FROM queues WHERE sale_id = #{saleId}), 2147483647)";

    /**
     * The row of one queue.
     *
     * @param shuffled the number of tickets that came before the start, or null until the start
     * @param nextTurnUs when the pace allows the next turn, or null until those tickets are ranked
     */
    record Queue(
            String saleId,
            @Nullable Integer shuffled,
            @Nullable Long nextTurnUs) {}

    @Insert("INSERT INTO queues (sale_id) VALUES (#{saleId}) ON DUPLICATE KEY UPDATE sale_id = sale_id")
    void insertUnlessThere(String saleId);

    @Select("SELECT * FROM queues WHERE sale_id = #{saleId}")
    Queue get(String saleId);

    @Update("UPDATE queues SET shuffled = #{tickets} WHERE sale_id = #{saleId} AND shuffled IS NULL")
    void closeShuffleOnce(String saleId, int tickets);

    @Update("UPDATE queues SET next_turn_us = #{atUs} WHERE sale_id = #{saleId}")
    void setNextTurn(String saleId, long atUs);
}
