package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.payment.Payment;
import dev.doorbuster.order.payment.PaymentSteps;
import dev.doorbuster.order.refund.Refund;
import dev.doorbuster.seckill.claim.Ask;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compares the Lua and Java rules in the cases that a few random seeds seldom reach. */
abstract class RareRules extends Scenario {

    RareRules(Stores stores) {
        super(stores);
    }

    @Test
    void bothAgreeOnAWaitingListInASaleWithHouseholds() {
        world.householdLimit = 2;
        play(() -> {
            admin.adjust(seckill, new Admin.Adjustment(new IdempotencyKey("raise"), "A", 3));
            seckill.bean(GateSync.class).sync(world.saleId);
            Ask first = inOneHousehold("ann");
            send(first);
            admin.setWaitedFor(seckill, List.of("A"));

            List<Ask> batch = List.of(
                    purchases.inHousehold(first, 2),
                    inOneHousehold("bob"),
                    purchases.turn(inOneHousehold("cat")),
                    purchases.turn(inOneHousehold("dan")));
            new RuleComparison(world, purchases).compare(seckill, () -> batch);
        });

        assertThat(world.seen)
                .contains(
                        "compared a retry from another household",
                        "compared PURCHASE of a unit for the waiting list: SOLD_OUT",
                        "compared TURN of a unit for the waiting list: yes",
                        "compared TURN of a unit for the waiting list: HOUSEHOLD_LIMIT_REACHED");
    }

    @Test
    void bothFreeExactlyTheRestockedUnitForItsBuyerAndHousehold() {
        world.householdLimit = 2;
        play(() -> {
            admin.adjust(seckill, new Admin.Adjustment(new IdempotencyKey("raise"), "A", 5));
            seckill.bean(GateSync.class).sync(world.saleId);
            Ask two = purchases.inHousehold(purchases.purchase("ann", "A", 2), 1);
            send(two);
            write();
            world.orderService
                    .steps(PaymentSteps::new)
                    .receive(List.of(new Payment("p", two.id(), Payment.Status.SUCCEEDED, 200, "USD", null)));
            Refunds refunds = new Refunds(world);
            refunds.report(refunds.request(two.id(), List.of(new Refund.Line("A", 1)), true), Refund.Status.DONE);
            List<Ask> batch = List.of(
                    two,
                    purchases.inHousehold(purchases.purchase("ann", "A", 2), 2),
                    inOneHousehold("ann"),
                    inOneHousehold("bob"));

            new RuleComparison(world, purchases).compare(seckill, () -> batch);

            assertThat(world.acknowledged)
                    .containsOnlyKeys(two.id(), batch.get(2).id());
        });

        assertThat(world.seen).contains("PAID", "compared LIMIT_REACHED", "compared HOUSEHOLD_LIMIT_REACHED");
    }

    private Ask inOneHousehold(String buyer) {
        return purchases.inHousehold(purchases.purchase(buyer, "A", 1), 1);
    }
}
