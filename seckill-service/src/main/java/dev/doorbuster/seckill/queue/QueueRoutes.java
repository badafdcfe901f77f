package dev.doorbuster.seckill.queue;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Responses;
import dev.doorbuster.seckill.draw.Draw;
import dev.doorbuster.seckill.draw.DrawTable;
import dev.doorbuster.seckill.line.QueueTable;
import dev.doorbuster.seckill.line.TicketTable;
import dev.doorbuster.seckill.rules.Rules;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Each gateway reads this about once a second, however many buyers watch. It needs no Redis. */
@RestController
class QueueRoutes {
    private final SaleTable sales;
    private final DrawTable draws;
    private final QueueTable queues;
    private final TicketTable tickets;
    private final Items items;
    private final Counter reads;

    QueueRoutes(
            SaleTable sales,
            DrawTable draws,
            QueueTable queues,
            TicketTable tickets,
            Items items,
            MeterRegistry metrics) {
        this.sales = sales;
        this.draws = draws;
        this.queues = queues;
        this.tickets = tickets;
        this.items = items;
        this.reads = metrics.counter("doorbuster.queue.reads");
    }

    /**
     * @param lastRank the rank of the newest ticket
     * @param shuffle is there once the early tickets are ranked
     */
    record Progress(
            int ordersPerSecond, int lastRank, @Nullable Shuffle shuffle, List<Item> items) {}

    /** A ticket's rank is about {@code tickets} times the hash of {@code prefix} and the ticket, read as a fraction. */
    record Shuffle(int tickets, String prefix) {}

    /** {@code left}, {@code unpaid} and {@code servedUnits} count units, {@code reached} is a rank, and the rest count tickets. */
    record Item(
            String sku, int served, int waiting, long left, long unpaid, long servedUnits, int dropped, int reached) {}

    @GetMapping("/api/v1/sales/{id}/queue")
    ResponseEntity<byte[]> read(@PathVariable String id) {
        reads.increment();
        Sale sale = sales.get(id);
        Integer ordersPerSecond = Rules.of(sale).ordersPerSecond();
        if (ordersPerSecond == null) {
            throw Problem.notFound("queue: this sale has another mode").raise();
        }
        Draw draw = draws.get(id);
        Integer shuffled = queues.get(id).shuffled();
        Shuffle shuffle = shuffled != null && draw.isPublic(sale)
                ? new Shuffle(shuffled, draw.ranking().prefix())
                : null;
        return Responses.cacheable(new Progress(ordersPerSecond, tickets.count(id), shuffle, items.of(id)));
    }

    @Mapper
    interface Items {
        /** One statement sees one moment. Otherwise a unit that is just being given out could be neither left nor unpaid. */
        @Select("""
                SELECT i.sku, COALESCE(c.served, 0) AS served, COALESCE(c.waiting, 0) AS waiting, i.remaining AS `left`,
                       COALESCE(o.units, 0) AS unpaid, COALESCE(c.served_units, 0) AS served_units,
                       COALESCE(c.dropped, 0) AS dropped, COALESCE(c.reached, 0) AS reached
                FROM sale_items i
                LEFT JOIN (SELECT sku, SUM(served) AS served, SUM(waiting) AS waiting, SUM(served_units) AS served_units,
                                  SUM(dropped) AS dropped, MAX(reached) AS reached
                           FROM line_counts WHERE sale_id = #{saleId} GROUP BY sku) c ON c.sku = i.sku
                LEFT JOIN (SELECT sku, SUM(quantity) AS units FROM orders FORCE INDEX (by_sale)
                           WHERE sale_id = #{saleId} AND status = 'PENDING_PAYMENT' GROUP BY sku) o ON o.sku = i.sku
                WHERE i.sale_id = #{saleId} ORDER BY i.ordinal""")
        List<Item> of(String saleId);
    }
}
