package dev.doorbuster.seckill.lost;

import dev.doorbuster.common.outcome.ServedPlaces;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** Which tickets have lost, and how far they have been told. The sale's lock guards its cursors. */
@Mapper
interface LostTicketTable extends ServedPlaces {
    String TICKET_AND_ORDER = "t.ticket, t.buyer_id, t.order_id, o.status AS order_status, o.reason AS order_reason";

    /** A sale can have new losers only if one of these has changed. {@code dropped} counts the skipped tickets. */
    record SaleState(String saleId, long version, @Nullable String drawStep, long dropped) {}

    record Cursor(String sku, int toldTo) {}

    @Select("""
            SELECT s.id AS sale_id, s.version, d.step AS draw_step,
                   (SELECT COALESCE(SUM(c.dropped), 0) FROM line_counts c WHERE c.sale_id = s.id) AS dropped
            FROM sales s FORCE INDEX (untold) LEFT JOIN draws d ON d.sale_id = s.id
            WHERE s.tickets_told = FALSE AND s.rules IS NOT NULL""")
    List<SaleState> untoldSales();

    /** Locks the sale, and says whether all of its losers have been told. */
    @Select("SELECT tickets_told FROM sales WHERE id = #{saleId} FOR UPDATE")
    boolean lockAndSeeIfTold(String saleId);

    @Update("UPDATE sales SET tickets_told = TRUE WHERE id = #{saleId}")
    void setTold(String saleId);

    @Select("SELECT sku, told_to FROM lost_ticket_cursors WHERE sale_id = #{saleId} ORDER BY sku")
    List<Cursor> cursors(String saleId);

    @Insert("""
            INSERT INTO lost_ticket_cursors (sale_id, sku, told_to) VALUES (#{saleId}, #{sku}, #{toldTo})
            ON DUPLICATE KEY UPDATE told_to = #{toldTo}""")
    void moveCursor(String saleId, String sku, int toldTo);

    @Delete("DELETE FROM lost_ticket_cursors WHERE sale_id = #{saleId}")
    void deleteCursors(String saleId);

    /** The next places of one item. {@code limits} has the states to read, each with the most places to take of it. */
    @Select("<script>SELECT p.place, p.state, p.sku, p.quantity, " + TICKET_AND_ORDER + """
             FROM (SELECT place_key FROM (
            <foreach collection='limits' index='state' item='most' separator='UNION ALL'>
              (SELECT place_key, place FROM places FORCE INDEX (by_turn)
               WHERE sale_id = #{saleId} AND state = #{state} AND sku = #{sku} AND place > #{afterPlace}
               ORDER BY place LIMIT #{most})
            </foreach>) merged ORDER BY place LIMIT #{limit}) head
            STRAIGHT_JOIN places p ON p.sale_id = #{saleId} AND p.place_key = head.place_key
            LEFT JOIN tickets t ON t.sale_id = p.sale_id AND t.number = p.number
            LEFT JOIN orders o ON o.id = t.order_id ORDER BY p.place</script>""")
    List<LineEntry> placesAfter(String saleId, String sku, int afterPlace, Map<String, Integer> limits, int limit);

    /** Reads tickets that were never ranked, with their numbers as their places. */
    @Select("SELECT t.number AS place, 'WAITING' AS state, t.sku, t.quantity, " + TICKET_AND_ORDER + """
             FROM tickets t FORCE INDEX (PRIMARY) LEFT JOIN orders o ON o.id = t.order_id
            WHERE t.sale_id = #{saleId} AND t.number > #{afterNumber} AND NOT t.has_left ORDER BY t.number LIMIT #{limit}""")
    List<LineEntry> ticketsAfter(String saleId, int afterNumber, int limit);

    @Select("""
            SELECT EXISTS (SELECT 1 FROM orders FORCE INDEX (by_sale)
                           WHERE sale_id = #{saleId} AND status = 'PENDING_PAYMENT' AND sku = #{sku})""")
    boolean hasUnpaidUnits(String saleId, String sku);
}
