package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.export.TimeWindow;
import dev.doorbuster.order.search.SearchOrders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.ResultType;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads a page through indexes that end in {@code seq}, so its cost does not grow with the table. */
@Component
public class ListOrders {
    private static final int FEW = 2000;
    private static final String BY_TERM =
            "search_terms FORCE INDEX (PRIMARY) JOIN orders FORCE INDEX (PRIMARY) USING (seq)";

    private final Table table;
    private final SearchOrders search;

    ListOrders(Table table, SearchOrders search) {
        this.table = table;
        this.search = search;
    }

    /** An order must meet every condition that is not null. */
    record Filter(
            @Nullable String saleId,
            @Nullable OrderStatus status,
            @Nullable String buyerId,
            @Nullable Boolean shipped,
            @Nullable TimeWindow created,
            SearchOrders.@Nullable Match match) {
        boolean narrowsByIndex() {
            return saleId != null || status != null || buyerId != null || shipped != null;
        }
    }

    /** The part of an index in which some columns have these values. A page is merged from the newest of each part. */
    record Part(String from, Map<String, Object> columns) {
        static Part of(String index, Map<String, Object> columns) {
            return new Part("orders FORCE INDEX (" + index + ")", columns);
        }
    }

    public Page<Order> ofBuyer(String buyerId, PageQuery page) {
        return page(new Filter(null, null, buyerId, null, null, null), page);
    }

    Page<Order> page(Filter filter, PageQuery page) {
        List<Order> rows = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        table.newest(
                parts(filter, filter.match()),
                filter,
                worthReading(filter, page),
                page.beforeSeq(),
                page.limit() + 1,
                row -> {
                    rows.add(row.getResultObject());
                    // A thousand carts' orders of 200 lines each would take some 100 MB.
                    // We read one row beyond the limit, to see whether a page follows.
                    if (bytes.getAndAdd(OrderViews.textLength(row.getResultObject())) > PageQuery.MAX_BYTES) {
                        row.stop();
                    }
                });
        int limit = bytes.get() > PageQuery.MAX_BYTES ? rows.size() - 1 : page.limit();
        return new PageQuery(limit, page.beforeSeq()).of(rows, Order::seq);
    }

    /** An SQL condition on {@code seq} that spares MySQL most of the orders that the filter would turn down. */
    private String worthReading(Filter filter, PageQuery page) {
        TimeWindow created = filter.created();
        String seqs = created == null ? "TRUE" : search.near(created.fromMs(), created.toMs());
        if (filter.match() != null && filter.narrowsByIndex()) {
            // Say that 50,000 orders are an Alice's and three are unshipped. We then look only at those three.
            List<Long> few = table.newestSeqs(parts(filter, null), filter, seqs, page.beforeSeq(), FEW + 1);
            if (few.size() <= FEW) {
                return few.stream().map(seq -> "," + seq).collect(Collectors.joining("", "seq IN (0", ")"));
            }
        }
        return seqs;
    }

    private static List<Part> parts(Filter filter, SearchOrders.@Nullable Match match) {
        List<Part> parts = new ArrayList<>();
        List<OrderStatus> statuses = filter.status() == null ? List.of(OrderStatus.values()) : List.of(filter.status());
        if (match != null) {
            match.terms().forEach(term -> parts.add(new Part(BY_TERM, Map.of("term", term))));
            match.orderIds().forEach(id -> parts.add(Part.of("id", Map.of("id", id))));
            match.buyerIds().forEach(id -> parts.add(Part.of("by_buyer", Map.of("buyer_id", id))));
        } else if (filter.buyerId() != null) {
            parts.add(Part.of("by_buyer", Map.of()));
        } else if (filter.saleId() != null) {
            statuses.forEach(status -> parts.add(Part.of("by_sale", Map.of("status", status.name()))));
        } else if (filter.status() != null || filter.shipped() != null) {
            for (boolean shipped : filter.shipped() == null ? List.of(false, true) : List.of(filter.shipped())) {
                statuses.forEach(
                        status -> parts.add(Part.of("by_status", Map.of("status", status.name(), "shipped", shipped))));
            }
        } else {
            parts.add(Part.of("PRIMARY", Map.of()));
        }
        return parts;
    }

    @Mapper
    interface Table {
        String NEWEST_SEQS = """
                SELECT DISTINCT seq FROM (
                <foreach collection='parts' item='part' separator='UNION ALL'>
                  (SELECT STRAIGHT_JOIN seq FROM ${part.from} WHERE seq &lt; #{beforeSeq} AND (${seqs})
                  <foreach collection='part.columns' index='column' item='wanted'>AND ${column} = #{wanted} </foreach>
                  <if test='filter.saleId != null'>AND sale_id = #{filter.saleId}</if>
                  <if test='filter.status != null'>AND status = #{filter.status}</if>
                  <if test='filter.buyerId != null'>AND buyer_id = #{filter.buyerId}</if>
                  <if test='filter.shipped != null'>AND shipped = #{filter.shipped}</if>
                  <if test='filter.created != null'>
                    AND created_ms >= #{filter.created.fromMs} AND created_ms &lt; #{filter.created.toMs}
                  </if>
                  ORDER BY seq DESC LIMIT #{limit})
                </foreach>) merged ORDER BY seq DESC LIMIT #{limit}""";

        @Select("<script>" + NEWEST_SEQS + "</script>")
        List<Long> newestSeqs(List<Part> parts, Filter filter, String seqs, long beforeSeq, int limit);

        @Select("<script>SELECT o.* FROM (" + NEWEST_SEQS
                + ") page STRAIGHT_JOIN orders o ON o.seq = page.seq ORDER BY page.seq DESC</script>")
        @Options(fetchSize = Integer.MIN_VALUE) // The driver then reads row by row.
        @ResultType(Order.class)
        void newest(
                List<Part> parts, Filter filter, String seqs, long beforeSeq, int limit, ResultHandler<Order> reader);
    }
}
