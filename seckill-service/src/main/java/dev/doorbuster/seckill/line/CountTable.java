package dev.doorbuster.seckill.line;

import dev.doorbuster.common.outcome.TicketOutcomes;
import java.util.Collection;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

/** Keeps the sums of a sale's places, for each item and stretch of places. The sale's lock guards them. */
@Mapper
interface CountTable {

    int STRETCH = TicketOutcomes.STRETCH;

    /** All stretches of an item that have one of the places from {@code first} to {@code last}. */
    record Span(String sku, int first, int last) {
        public Span {
            first = first / STRETCH * STRETCH;
            last = last | (STRETCH - 1);
        }
    }

    /** The query names every state, so that MySQL reads just these ranges of the index. */
    @Insert("""
            <script>INSERT INTO line_counts (sale_id, sku, stretch, waiting, waiting_units, served, served_units, dropped, reached)
            SELECT #{saleId}, sku, stretch, SUM(state = 'WAITING'), SUM(IF(state = 'WAITING', quantity, 0)),
                   SUM(state = 'SERVED'), SUM(IF(state = 'SERVED', quantity, 0)), SUM(state NOT IN ('WAITING', 'SERVED')),
                   MAX(IF(state IN ('WAITING', 'LEFT'), 0, place))
            FROM (SELECT sku, state, place, quantity, (place DIV\s""" + STRETCH + """
            ) AS stretch FROM places FORCE INDEX (by_turn)
            WHERE sale_id = #{saleId} AND state IN (""" + Place.ALL_STATES + """
            ) AND <foreach collection='spans' item='s' open='(' separator='OR' close=')'>
              (sku = #{s.sku} AND place BETWEEN #{s.first} AND #{s.last})</foreach>) counted
            GROUP BY sku, stretch
            ON DUPLICATE KEY UPDATE waiting = VALUES(waiting), waiting_units = VALUES(waiting_units), served = VALUES(served),
              served_units = VALUES(served_units), dropped = VALUES(dropped), reached = VALUES(reached)</script>""")
    void recount(String saleId, Collection<Span> spans);

    @Insert("""
            INSERT INTO line_counts (sale_id, sku, stretch, waiting, waiting_units) VALUES (#{saleId}, #{sku}, -1, #{tickets}, #{units})
            ON DUPLICATE KEY UPDATE waiting = waiting + #{tickets}, waiting_units = waiting_units + #{units}""")
    void addUnranked(String saleId, String sku, int tickets, long units);

    @Delete("DELETE FROM line_counts WHERE sale_id = #{saleId} AND stretch = -1")
    void deleteUnranked(String saleId);
}
