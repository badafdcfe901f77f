package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.attempt.Stage;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.seckill.line.TicketTable;
import dev.doorbuster.seckill.outcome.FindOutcome.Question;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class OutcomeRoutes {
    /** An older gateway sends each entrant of a draw alone. This leaves connections to MySQL for the draw itself. */
    private final Bulkhead bulkhead = Bulkhead.of(
            "standing",
            BulkheadConfig.custom()
                    .maxConcurrentCalls(4)
                    .maxWaitDuration(Duration.ofMillis(500))
                    .build());

    private final FindOutcome outcomes;
    private final RefusalCounts refusals;
    private final SaleTable sales;
    private final OutcomeTable orders;
    private final TicketTable tickets;

    OutcomeRoutes(
            FindOutcome outcomes, RefusalCounts refusals, SaleTable sales, OutcomeTable orders, TicketTable tickets) {
        this.outcomes = outcomes;
        this.refusals = refusals;
        this.sales = sales;
        this.orders = orders;
        this.tickets = tickets;
    }

    /** The refusals count requests; {@code entered} counts tickets, and the rest orders. */
    record Funnel(
            long limited,
            long shed,
            long challenged,
            long ineligible,
            long tooEarly,
            long tooLate,
            long overLimit,
            long entered,
            long won,
            long paid,
            long expired,
            long cancelled) {}

    @GetMapping("/sales/{id}/me")
    Standing outcome(
            @PathVariable String id,
            Caller buyer,
            @RequestHeader String authorization,
            @RequestParam(required = false) @Nullable String sku) {
        try {
            Question question = new Question(id, buyer.id(), authorization, sku);
            return bulkhead.executeSupplier(() -> outcomes.of(List.of(question)).only());
        } catch (BulkheadFullException e) {
            throw Problem.overloaded("Many buyers are asking at once.").raise();
        }
    }

    @GetMapping("/admin/sales/{id}/funnel")
    Funnel funnel(@PathVariable String id) {
        Map<Stage, Long> refused = refusals.of(sales.get(id).id());
        ToLongFunction<Stage> at = stage -> refused.getOrDefault(stage, 0L);
        Map<OrderStatus, Long> stored = orders.countByStatus(id).stream()
                .collect(Collectors.toMap(OutcomeTable.Count::status, OutcomeTable.Count::orders));
        ToLongFunction<OrderStatus> in = status -> stored.getOrDefault(status, 0L);
        return new Funnel(
                at.applyAsLong(Stage.LIMITED),
                at.applyAsLong(Stage.SHED),
                at.applyAsLong(Stage.CHALLENGED),
                at.applyAsLong(Stage.INELIGIBLE),
                at.applyAsLong(Stage.TOO_EARLY),
                at.applyAsLong(Stage.TOO_LATE),
                at.applyAsLong(Stage.OVER_LIMIT),
                tickets.count(id),
                Stream.of(OrderStatus.values())
                        .filter(status -> status != OrderStatus.REJECTED)
                        .mapToLong(in)
                        .sum(),
                in.applyAsLong(OrderStatus.PAID) + in.applyAsLong(OrderStatus.REFUNDED),
                in.applyAsLong(OrderStatus.EXPIRED),
                in.applyAsLong(OrderStatus.CANCELLED));
    }
}
