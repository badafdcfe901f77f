package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.fallback.DecideAsks;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

/** Raises or lowers the quantity of a sale's item. */
@Component
record AdjustSale(
        Idempotency idempotency, SaleTable sales, StockLedger stock, OrderIntake intake, DecideAsks gate, Clock clock) {
    record Request(
            @NotNull @Pattern(regexp = Sku.SYNTAX, message = Sku.RULE)
            String sku,

            @NotNull @Min(-Bounds.UNITS) @Max(Bounds.UNITS) Integer delta) {}

    void adjust(String saleId, Caller admin, IdempotencyKey key, Request request) {
        if (request.delta() == 0) {
            throw Problem.invalid("delta must not be 0").raise();
        }
        idempotency.once(admin, "sales/" + saleId + "/adjustments", key, request, () -> {
            Sale sale = sales.lock(saleId);
            if (request.delta() > 0) {
                raise(sale, request.sku(), request.delta());
            } else {
                lower(saleId, Ids.withdrawal(saleId, admin.id(), key), request.sku(), -request.delta());
            }
            return saleId;
        });
    }

    private void raise(Sale sale, String sku, int units) {
        if (sales.items(sale.id()).stream().noneMatch(item -> item.sku().equals(sku))) {
            throw Refusal.UNKNOWN_SKU.problem().raise();
        }
        if (sale.endedAt(clock.millis())) {
            throw Refusal.ENDED.problem().raise();
        }
        sales.advance(sale);
        stock.move(sale.id(), sku, Movement.ALLOCATED, units);
    }

    /**
     * The shop claims the units through the gate like a buyer, so it cannot take what is already promised. Should this
     * transaction fail, the claim stays pending and the order writer stores it.
     */
    private void lower(String saleId, String claimId, String sku, int units) {
        if (OrderIntake.WITHDRAWN.equals(sales.withdrawalStatus(claimId))) {
            return;
        }
        long nowMs = clock.millis();
        Ask ask = new Ask(Ask.Kind.WITHDRAW, claimId, "", sku, units);
        Refusal refusal = gate.ask(saleId, List.of(ask), nowMs).get(0).refusal();
        if (refusal != null) {
            throw refusal.problem().raise();
        }
        intake.store(saleId, List.of(new Claim(claimId, "", sku, units, nowMs)));
        if (!OrderIntake.WITHDRAWN.equals(sales.withdrawalStatus(claimId))) {
            throw Refusal.NOT_ENOUGH_LEFT.problem().raise();
        }
    }
}
