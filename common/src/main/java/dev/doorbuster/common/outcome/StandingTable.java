package dev.doorbuster.common.outcome;

import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Reads where the tickets of several buyers stand in one sale. No collection that it is given may be empty. */
@Mapper
interface StandingTable extends ServedPlaces {
    /** A ticket that is {@code late} has joined a queue after its start. */
    record Ticket(String buyerId, String ticket, String sku, int quantity, String orderId, boolean late) {
        BuyerOutcome has(Outcome outcome, @Nullable Integer rank, @Nullable String reason) {
            return new BuyerOutcome(outcome, rank, null, null, reason, ticket, sku, quantity);
        }
    }

    /** {@code state} is WAITING, SERVED, or the reason that has ended the wait. */
    record Place(String placeKey, int place, String state) {}

    record Waiting(Ticket ticket, int place) {}

    /** One item's line, as seen from one place in it. */
    record Line(int ahead, long unitsAhead, int served, long servedUnits) {}

    @Select("""
            <script>SELECT buyer_id, ticket, sku, quantity, order_id, COALESCE(number > shuffled, FALSE) AS late
            FROM tickets t FORCE INDEX (by_buyer) LEFT JOIN queues q ON q.sale_id = t.sale_id
            WHERE t.sale_id = #{saleId} AND NOT has_left AND buyer_id IN
            <foreach collection='buyerIds' item='id' open='(' separator=',' close=')'>#{id}</foreach></script>""")
    List<Ticket> tickets(String saleId, List<String> buyerIds);

    @Select("SELECT seed, step, list_hash, beacon FROM draws WHERE sale_id = #{saleId}")
    DrawRanking draw(String saleId);

    @Select("""
            <script>SELECT LOWER(HEX(place_key)) AS place_key, place, state FROM places FORCE INDEX (PRIMARY)
            WHERE sale_id = #{saleId} AND state != 'LEFT' AND place_key IN
            <foreach collection='keys' item='key' open='(' separator=',' close=')'>UNHEX(#{key})</foreach></script>""")
    List<Place> places(String saleId, Collection<String> keys);

    @Select("SELECT remaining + returned FROM sale_items WHERE sale_id = #{saleId} AND sku = #{sku}")
    long unsold(String saleId, String sku);

    /**
     * One line for each place, in their order. It adds up the earlier stretches, and counts the places of the ticket's own.
     * One statement sees one moment.
     */
    default List<Line> lines(String saleId, List<Waiting> all) {
        return linesAt(saleId, all.stream().map(Spot::of).toList());
    }

    record Spot(String sku, int place, int stretch, int stretchStart) {
        static Spot of(Waiting waiting) {
            int stretch = waiting.place() / TicketOutcomes.STRETCH;
            return new Spot(waiting.ticket().sku(), waiting.place(), stretch, stretch * TicketOutcomes.STRETCH);
        }
    }

    @Select("""
            <script>SELECT COALESCE(SUM(ahead), 0) AS ahead, COALESCE(SUM(units), 0) AS units_ahead,
                   COALESCE(SUM(served), 0) AS served, COALESCE(SUM(served_units), 0) AS served_units
            FROM (<foreach collection='spots' index='n' item='s' separator='UNION ALL'>
                  SELECT #{n} AS n, SUM(IF(#{s.stretch} > stretch, waiting, 0)) AS ahead,
                         SUM(IF(#{s.stretch} > stretch, waiting_units, 0)) AS units, SUM(served) AS served, SUM(served_units) AS served_units
                  FROM line_counts WHERE sale_id = #{saleId} AND sku = #{s.sku}
                  UNION ALL
                  SELECT #{n}, COUNT(*), SUM(quantity), 0, 0 FROM places FORCE INDEX (by_turn)
                  WHERE sale_id = #{saleId} AND state = 'WAITING' AND sku = #{s.sku} AND place >= #{s.stretchStart} AND #{s.place} > place
                  </foreach>) parts
            GROUP BY n ORDER BY n</script>""")
    List<Line> linesAt(String saleId, List<Spot> spots);
}
