package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.order.expiry.ExpirySteps;
import dev.doorbuster.order.order.OrderSteps;
import dev.doorbuster.seckill.claim.Ask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Changes to an unpaid order that reach MySQL after an outage, and before the deadlines have been moved. */
abstract class Deadlines extends Scenario {
    private static final long OUTAGE_MS = 60_000;

    private final ExpirySteps expiry = world.orderService.steps(ExpirySteps::new);

    Deadlines(Stores stores) {
        super(stores);
    }

    @Test
    void anOrderWhoseAddressIsSavedFirstGetsItsLongerDeadline() {
        afterAnOutage(order -> world.orderService.steps(OrderSteps::new).saveAnAddress(order), OUTAGE_MS);
    }

    @Test
    void anOrderThatIsExtendedFirstGetsBoth() {
        afterAnOutage(order -> expiry.extend(world.saleId, Admin.ADMIN, 7), OUTAGE_MS + 7000);
    }

    @Test
    void anOrderThatIsStoredOnlyAfterTheOutageKeepsItsDeadline() {
        play(() -> {
            Ask ask = purchases.purchase("ann", "A", 1);
            send(ask);
            expiry.reachMysql();
            world.stores.nowMs.addAndGet(OUTAGE_MS);
            write();
            Order stored = find(ask);
            expiry.reachMysql();
            assertThat(find(ask)).isEqualTo(stored);
        });
    }

    private void afterAnOutage(Consumer<Order> change, long expectedGainMs) {
        play(() -> {
            Ask ask = purchases.purchase("ann", "A", 1);
            send(ask);
            write();
            Order before = find(ask);
            expiry.reachMysql();
            world.stores.nowMs.addAndGet(OUTAGE_MS);
            change.accept(before);
            expiry.expire();
            assertThat(find(ask).payByMs()).isEqualTo(before.payByMs() + expectedGainMs);
            assertThat(find(ask).status()).isEqualTo(OrderStatus.PENDING_PAYMENT);
        });
    }

    private Order find(Ask ask) {
        return world.orderService.bean(OrderTable.class).find(ask.id());
    }
}
