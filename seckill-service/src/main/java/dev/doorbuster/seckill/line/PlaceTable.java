package dev.doorbuster.seckill.line;

import dev.doorbuster.common.outcome.ServedPlaces;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** A sale's lock guards the states of its places. */
@Mapper
public interface PlaceTable {
    String COLUMNS =
            "HEX(p.place_key) AS place_key, p.place, p.state, t.ticket, t.buyer_id, t.sku, t.quantity, t.order_id";
    String WITH_TICKET = " STRAIGHT_JOIN tickets t ON t.sale_id = p.sale_id AND t.number = p.number";

    record Ranked(String placeKey, String ticket) {}

    /** A waiting list is in the order of joining, and so is a queue after its start. */
    @Insert("""
            INSERT INTO places (sale_id, place_key, place, number, ticket, sku, quantity, state)
            SELECT sale_id, UNHEX(ticket), number, number, UNHEX(ticket), sku, quantity, 'WAITING'
            FROM tickets WHERE sale_id = #{saleId} AND number > #{afterNumber}""")
    int append(String saleId, int afterNumber);

    /** A draw is in the order of the hashes of {@code prefix} and the ticket. MySQL sorts, so the heap does not matter. */
    @Insert("""
            INSERT INTO places (sale_id, place_key, place, number, ticket, sku, quantity, state)
            SELECT #{saleId}, LEFT(hash, 16), ROW_NUMBER() OVER (ORDER BY hash), number, UNHEX(ticket), sku, quantity,
                   IF(has_left, 'LEFT', 'WAITING')
            FROM (SELECT number, ticket, sku, quantity, has_left, UNHEX(SHA2(CONCAT(#{prefix}, CONVERT(ticket USING utf8mb4)), 256)) AS hash
                  FROM tickets FORCE INDEX (PRIMARY) WHERE sale_id = #{saleId} AND number <=\s""" + QueueTable.SHUFFLED + ") hashed")
    int rank(String saleId, String prefix);

    /**
     * Kept for programs that call it.
     *
     * @deprecated {@link dev.doorbuster.common.outcome.TicketOutcomes} says where a ticket stands
     */
    @Deprecated
    @Select("SELECT " + COLUMNS + " FROM places p" + WITH_TICKET
            + " WHERE p.sale_id = #{saleId} AND p.place_key = UNHEX(#{key})")
    @Nullable
    Place find(String saleId, String key);

    @Select("<script>SELECT " + COLUMNS + " FROM places p FORCE INDEX (PRIMARY)" + WITH_TICKET + """
             WHERE p.sale_id = #{saleId} AND p.place_key IN
            <foreach collection='keys' item='key' open='(' separator=',' close=')'>UNHEX(#{key})</foreach></script>""")
    List<Place> withKeys(String saleId, List<String> keys);

    /** The first in line who ask for no more than is left of their item. */
    @Select("<script>SELECT " + COLUMNS + """
             FROM (SELECT place_key FROM (
            <foreach collection='left' index='sku' item='units' separator='UNION ALL'>
              (SELECT place_key, place FROM places FORCE INDEX (by_turn)
               WHERE sale_id = #{saleId} AND state = 'WAITING' AND sku = #{sku} AND quantity &lt;= #{units}
               ORDER BY place LIMIT #{limit})
            </foreach>) merged ORDER BY place LIMIT #{limit}) head
            STRAIGHT_JOIN places p ON p.sale_id = #{saleId} AND p.place_key = head.place_key""" + WITH_TICKET + " ORDER BY p.place</script>")
    List<Place> next(String saleId, Map<String, Long> left, long limit);

    @Update("""
            <script>UPDATE places FORCE INDEX (PRIMARY) SET state = #{state} WHERE sale_id = #{saleId} AND state = 'WAITING' AND place_key IN
            <foreach collection='places' item='p' open='(' separator=',' close=')'>UNHEX(#{p.placeKey})</foreach></script>""")
    int end(String saleId, List<Place> places, String state);

    @Select("""
            SELECT sku FROM sale_items i WHERE sale_id = #{saleId} AND
              (SELECT 1 FROM places p WHERE p.sale_id = #{saleId} AND p.state = 'WAITING' AND p.sku = i.sku LIMIT 1) = 1
            ORDER BY sku""")
    List<String> skusWaitedFor(String saleId);

    /** Kept for programs that call it. */
    @Select(ServedPlaces.LAST_SERVED)
    int lastServed(String saleId, String sku);

    /** Reads a page of a draw's tickets, in the order of their ranks. */
    @Select("""
            SELECT HEX(p.place_key) AS place_key, LOWER(HEX(ticket)) AS ticket FROM places p FORCE INDEX (PRIMARY)
            WHERE sale_id = #{saleId} AND p.place_key > UNHEX(#{afterKey}) AND place <=\s""" + QueueTable.SHUFFLED + " ORDER BY p.place_key LIMIT #{limit}")
    List<Ranked> rankedAfter(String saleId, String afterKey, int limit);

    /** Reads the shuffled tickets of a queue that have been given an order. {@code seq} is the ticket's place. */
    @Select("""
            SELECT place AS seq, LOWER(HEX(ticket)) AS ticket FROM places FORCE INDEX (by_turn)
            WHERE sale_id = #{saleId} AND state = 'SERVED' AND place > #{afterPlace} AND place <=\s""" + QueueTable.SHUFFLED + " ORDER BY place LIMIT #{limit}")
    List<TicketTable.Winner> servedAfter(String saleId, long afterPlace, int limit);

    @Update("UPDATE sales SET lined_skus = #{skus} WHERE id = #{id}")
    void setLined(String id, String skus);
}
