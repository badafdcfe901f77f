package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.order.order.FindOrder;
import dev.doorbuster.order.order.OrderSteps;
import dev.doorbuster.order.payment.Payment;
import dev.doorbuster.order.payment.PaymentSteps;
import dev.doorbuster.seckill.claim.Ask;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** A batch, which may name an order twice, and orders that are paid or have ended. */
    void cancel() {
        List<Order> stored = someWins().stream()
                .map(won -> world.orderService.bean(FindOrder.class).storedIfPossible(find(won)))
                .filter(order -> order.status() != OrderStatus.QUEUED)
                .toList();
        List<Answer> answers =
                world.orderService.steps(OrderSteps::new).cancel(stored).answers(200);
        Snapshot after = world.look();
        for (int i = 0; i < stored.size(); i++) {
            assertThat(after.status(stored.get(i).id()))
                    .as("an order whose cancellation got %s", answers.get(i))
                    .isIn(
                            answers.get(i).status() == 200
                                    ? List.of("CANCELLED", "EXPIRED")
                                    : List.of("PAID", "REFUNDED"));
        }
        if (stored.stream()
                        .filter(order -> order.status() == OrderStatus.PENDING_PAYMENT)
                        .distinct()
                        .count()
                > 1) {
            world.seen.add("cancellations in one batch");
        }
    }

    /** A batch of reports. One may come twice, too early or too late, be an order's second, or be for too much. */
    void pay() {
        List<Payment> batch = someWins().stream().map(this::report).toList();
        Snapshot before = world.look();
        int disturbances = schedule.disturbances();
        List<Payment> inTime = batch.stream()
                .filter(payment -> before.status(payment.orderId()).equals("PENDING_PAYMENT"))
                .filter(payment -> payment.amount() == total(world.acknowledged.get(payment.orderId())))
                .filter(payment -> !world.receivedPayments.contains(payment.id()))
                .toList();
        world.orderService.steps(PaymentSteps::new).receive(batch);
        batch.forEach(payment -> world.receivedPayments.add(payment.id()));
        if (disturbances == schedule.disturbances()) {
            Snapshot after = world.look();
            inTime.forEach(payment -> assertThat(after.status(payment.orderId()))
                    .as("the order of %s, whatever else was in its batch", payment.id())
                    .isEqualTo("PAID"));
        }
        if (inTime.stream().map(Payment::orderId).distinct().count() > 1) {
            world.seen.add("payments in one batch");
        }
    }

    private Payment report(Ask won) {
        long amount = total(won) + (schedule.chance(10) ? 1 : 0);
        payments.add(new Payment("p" + payments.size(), won.id(), Payment.Status.SUCCEEDED, amount, "USD", null));
        Payment payment = schedule.chance(25) ? schedule.oneOf(payments) : payments.get(payments.size() - 1);
        schedule.note("%s: %d for %s".formatted(payment.id(), payment.amount(), payment.orderId()));
        return payment;
    }

    private long total(Ask won) {
        return won == null ? -1 : won.quantity() * world.prices.get(won.sku());
    }

    private List<Ask> someWins() {
        return Stream.generate(this::anyWin)
                .limit(schedule.between(1, 4))
                .flatMap(Optional::stream)
                .toList();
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
