package dev.doorbuster.system.simulation;

import dev.doorbuster.order.refund.Refund;
import dev.doorbuster.order.refund.RefundSteps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the shop and its payment provider do with refunds of paid orders. */
final class Refunds {
    private final World world;
    private final Schedule schedule;
    private final List<Refund> requested = new ArrayList<>();

    Refunds(World world) {
        this.world = world;
        this.schedule = world.schedule;
    }

    /** Mostly of one unit, which may be more than the order has left. Most are paid back at once, and some of those bounce. */
    void requestAny() {
        List<Snapshot.Row> paid = world.look().claims().values().stream()
                .filter(row -> row.status().equals("PAID"))
                .sorted(Comparator.comparing(Snapshot.Row::id))
                .toList();
        if (paid.isEmpty()) {
            return;
        }
        Snapshot.Row order = schedule.oneOf(paid);
        List<Refund.Line> lines = schedule.chance(80) ? List.of(new Refund.Line(order.sku(), 1)) : null;
        Refund refund = request(order.id(), lines, schedule.chance(85));
        if (refund.needsProvider() && schedule.chance(70)) {
            report(refund, Refund.Status.DONE);
            if (schedule.chance(40)) {
                report(refund, Refund.Status.FAILED);
            }
        }
    }

    /** The report may be a repeat, come after the opposite one, or be a bounce. */
    void reportAny() {
        if (!requested.isEmpty()) {
            report(schedule.oneOf(requested), schedule.chance(50) ? Refund.Status.DONE : Refund.Status.FAILED);
        }
    }

    Refund request(String orderId, List<Refund.Line> lines, boolean restock) {
        schedule.note("%s of %s, restock %s".formatted(lines, orderId, restock));
        Refund refund = world.orderService.steps(RefundSteps::new).request(orderId, Admin.ADMIN, lines, restock);
        if (refund.needsProvider()) {
            requested.add(refund);
        }
        return refund;
    }

    void report(Refund refund, Refund.Status status) {
        schedule.note("refund %d is %s".formatted(requested.indexOf(refund), status));
        world.orderService.steps(RefundSteps::new).report(refund, status);
    }
}
