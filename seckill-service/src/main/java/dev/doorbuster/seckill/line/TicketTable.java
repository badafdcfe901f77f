package dev.doorbuster.seckill.line;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.ResultType;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.session.ResultHandler;

/** A sale's lock guards its tickets. */
@Mapper
public interface TicketTable {
    @Select("""
            <script>SELECT * FROM tickets FORCE INDEX (by_buyer) WHERE sale_id = #{saleId} AND buyer_id IN
            <foreach collection='buyerIds' item='id' open='(' separator=',' close=')'>#{id}</foreach></script>""")
    List<Ticket> of(String saleId, List<String> buyerIds);

    /** How many tickets the sale has given out, also after they have been pruned. */
    @Select("""
            SELECT COALESCE((SELECT entries FROM settled_sales WHERE sale_id = #{saleId}),
                            (SELECT MAX(number) FROM tickets WHERE sale_id = #{saleId}), 0)""")
    int count(String saleId);

    @Insert("""
            <script>INSERT INTO tickets (sale_id, number, ticket, buyer_id, sku, quantity, order_id, times_back) VALUES
            <foreach collection='tickets' item='t' separator=','>
            (#{saleId}, #{t.number}, #{t.ticket}, #{t.buyerId}, #{t.sku}, #{t.quantity}, #{t.orderId}, #{t.timesBack})</foreach></script>""")
    void insert(String saleId, List<Ticket> tickets);

    @Delete("""
            <script>DELETE FROM tickets WHERE sale_id = #{saleId} AND number IN
            <foreach collection='numbers' item='n' open='(' separator=',' close=')'>#{n}</foreach></script>""")
    void delete(String saleId, List<Integer> numbers);

    @Update("UPDATE tickets SET has_left = TRUE WHERE sale_id = #{saleId} AND number = #{number}")
    void markLeft(String saleId, int number);

    /** Reads the tickets that are ranked at random. This fetch size makes the driver read row by row. */
    @Select("SELECT ticket FROM tickets FORCE INDEX (PRIMARY) WHERE sale_id = #{saleId} AND number <= "
            + QueueTable.SHUFFLED + " ORDER BY ticket")
    @Options(fetchSize = Integer.MIN_VALUE)
    @ResultType(String.class)
    void readSorted(@Param("saleId") String saleId, ResultHandler<String> reader);

    record Winner(long seq, String ticket) {}

    /** Reads the tickets that have been given an order, even if it has since expired or been cancelled. */
    @Select("""
            SELECT o.seq, t.ticket FROM orders o FORCE INDEX (by_sale)
            STRAIGHT_JOIN tickets t ON t.sale_id = o.sale_id AND t.buyer_id = o.buyer_id
            WHERE o.sale_id = #{saleId} AND o.seq > #{afterSeq} AND o.status <> 'REJECTED' ORDER BY o.seq LIMIT #{limit}""")
    List<Winner> winnersAfter(String saleId, long afterSeq, int limit);
}
