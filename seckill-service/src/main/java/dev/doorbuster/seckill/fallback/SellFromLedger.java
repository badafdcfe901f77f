package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Decides and stores a batch of asks in one transaction, without Redis. */
@Component
class SellFromLedger {
    /** Four batches at once leave MySQL connections for the heartbeat, remembered claims and admins. */
    private final Bulkhead bulkhead = Bulkhead.of(
            "ledger",
            BulkheadConfig.custom()
                    .maxConcurrentCalls(4)
                    .maxWaitDuration(Duration.ofSeconds(1))
                    .build());

    private final Transactions transactions;
    private final SaleTable sales;
    private final OrderIntake intake;
    private final Grace grace;

    SellFromLedger(Transactions transactions, SaleTable sales, OrderIntake intake, Grace grace) {
        this.transactions = transactions;
        this.sales = sales;
        this.intake = intake;
        this.grace = grace;
    }

    List<Verdict> ask(String saleId, List<Ask> asks, long nowMs) {
        // A caller in a transaction already holds the sale's lock. It must not wait for the bulkhead, whose four
        // batches may all be waiting for that lock.
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            return decide(saleId, asks, nowMs);
        }
        try {
            return bulkhead.executeSupplier(() -> transactions.call(() -> decide(saleId, asks, nowMs)));
        } catch (BulkheadFullException e) {
            return Verdict.allRefused(asks, Refusal.BACKLOG_FULL);
        }
    }

    private List<Verdict> decide(String saleId, List<Ask> asks, long nowMs) {
        Sale sale = sales.findAndLock(saleId);
        if (sale == null) {
            return Verdict.allRefused(asks, Refusal.NO_SALE);
        }
        LedgerClaimRules rules = new LedgerClaimRules(
                sale,
                sales.items(saleId),
                intake.earlier(saleId, asks.stream().map(Ask::buyerId).toList()),
                intake.households(sale, asks.stream().map(Ask::id)),
                grace.lasts(sale, nowMs),
                nowMs);
        List<Verdict> verdicts =
                new ArrayList<>(asks.stream().map(rules::decide).toList());
        List<Order> stored = rules.granted().isEmpty() ? List.of() : intake.store(saleId, rules.granted());
        Map<String, OrderStatus> statuses = stored.stream().collect(Collectors.toMap(Order::id, Order::status));
        for (int i = 0; i < asks.size(); i++) {
            Verdict verdict = verdicts.get(i);
            OrderStatus status = statuses.get(verdict.orderId(asks.get(i)));
            if (verdict.refusal() == null && status != null) {
                verdicts.set(i, new Verdict(null, status.name(), verdict.firstId()));
            }
        }
        return verdicts;
    }
}
