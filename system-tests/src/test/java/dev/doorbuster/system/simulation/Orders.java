package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.order.order.FindOrder;
import dev.doorbuster.order.payment.Payment;
import dev.doorbuster.seckill.claim.Ask;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What winners and their payment provider do with orders. */
final class Orders {

    private final World world;
    private final Schedule schedule;
    private final List<Payment> payments = new ArrayList<>();

    Orders(World world) {
        this.world = world;
        this.schedule = world.schedule;
    }

    void poll() {
        anyWin().ifPresent(this::find);
    }

    void cancel() {
        anyWin().ifPresent(won -> world.orderService.call("ChangeOrder", "cancel", find(won)));
    }

    /** Also twice, too early, too late and too much. */
    void pay() {
        anyWin().ifPresent(won -> {
            long amount = won.quantity() * world.prices.get(won.sku()) + (schedule.chance(10) ? 1 : 0);
            payments.add(new Payment("p" + payments.size(), won.id(), Payment.Status.SUCCEEDED, amount, "USD", null));
            Payment payment = schedule.chance(25) ? schedule.oneOf(payments) : payments.get(payments.size() - 1);
            schedule.note("%s: %d for %s".formatted(payment.id(), payment.amount(), payment.orderId()));
            world.orderService.call("ReceivePayment", "receive", payment);
            world.receivedPayments.add(payment.id());
        });
    }

    private Order find(Ask won) {
        schedule.note(won.id());
        try {
            return world.orderService.bean(FindOrder.class).of(new Caller(won.buyerId(), false, false), won.id());
        } catch (ProblemException e) {
            assertThat(e.problem().status())
                    .as("a failed poll of acknowledged order %s", won.id())
                    .isEqualTo(503);
            throw e;
        }
    }

    private Optional<Ask> anyWin() {
        List<Ask> wins = List.copyOf(world.acknowledged.values());
        return wins.isEmpty()
                ? Optional.empty()
                : Optional.of(schedule.oneOf(wins.subList(Math.max(0, wins.size() - 8), wins.size())));
    }
}
