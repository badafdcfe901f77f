package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.seckill.claim.Ask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds the stores against the promises. It shares no logic with the services. */
final class Auditor {

    private final World world;
    private Map<String, Snapshot.Row> earlier = Map.of();

    Auditor(World world) {
        this.world = world;
    }

    void check() {
        Snapshot now = world.look();
        neverOversold(now);
        neverLost(now);
        exactlyOnce(now);
        neverStranded(now);
        moneyAddsUp(now);
        ordersFollowTheirRefunds(now);
        earlier = now.claims();
        earlier.values().forEach(row -> world.seen.add(row.status()));
    }

    private void neverOversold(Snapshot now) {
        world.stocked.forEach((sku, stocked) ->
                assertThat(now.gone(sku)).as("units of %s that are gone", sku).isLessThanOrEqualTo(stocked));
        now.claims()
                .values()
                .forEach(row -> assertThat(now.liveOf(row.buyer()))
                        .as("units of buyer %s", row.buyer())
                        .isLessThanOrEqualTo(world.limit));
        now.claims().keySet().stream()
                .filter(id -> !Snapshot.householdOf(id).isEmpty())
                .forEach(id -> assertThat(now.liveOfHousehold(id))
                        .as("units of the household of %s", id)
                        .isLessThanOrEqualTo(world.householdLimit));
    }

    private void neverLost(Snapshot now) {
        earlier.forEach((id, before) -> {
            Snapshot.Row row = now.claims().get(id);
            assertThat(row).as("stored order %s", id).isNotNull();
            String status = before.status().equals("PENDING_PAYMENT") || (before.paid() && row.paid())
                    ? row.status()
                    : before.status();
            long restocked = Math.max(before.restocked(), row.restocked());
            assertThat(row)
                    .as("a stored order, which only leaves PENDING_PAYMENT or is refunded")
                    .isEqualTo(
                            new Snapshot.Row(id, before.buyer(), before.sku(), before.quantity(), status, restocked));
        });
        world.acknowledged.forEach((id, ask) -> {
            Snapshot.Row row = now.claims().getOrDefault(id, now.unstored().get(id));
            if (row == null) {
                assertThat(world.remembered(id))
                        .as("%s is queued, stored or remembered", id)
                        .isTrue();
            } else {
                assertThat(row.status()).as("acknowledged order %s", id).isNotEqualTo("REJECTED");
                assertThat(new Ask(ask.kind(), id, row.buyer(), row.sku(), (int) row.quantity()))
                        .as("what has become of an acknowledged purchase")
                        .isEqualTo(ask);
            }
        });
    }

    private static void exactlyOnce(Snapshot now) {
        assertThat(now.claims().values())
                .filteredOn(row -> !row.status().equals("REJECTED"))
                .map(row -> Snapshot.requestOf(row.id()))
                .as("the requests that have become orders")
                .doesNotHaveDuplicates();
    }

    private void neverStranded(Snapshot now) {
        world.stores.sql.query("SELECT sku, available, allocated, held, sold FROM stock", stock -> {
            String sku = stock.getString(1);
            long unsold = world.stocked.get(sku) - now.gone(sku);
            long allocated = now.settled() ? 0 : unsold;
            long held = now.units(sku, "PENDING_PAYMENT");
            long sold = now.sold(sku);
            assertThat(List.of(stock.getLong(2), stock.getLong(3), stock.getLong(4), stock.getLong(5)))
                    .as("available, allocated, held and sold of %s", sku)
                    .containsExactly(World.UNITS_PER_PRODUCT - allocated - held - sold, allocated, held, sold);
            if (now.gateInStep()) {
                assertThat(atGate(now, "stocked:" + sku) - atGate(now, "taken:" + sku))
                        .as("units of %s left at a gate that is in step", sku)
                        .isEqualTo(unsold - now.queued(sku));
            }
        });
    }

    private static long atGate(Snapshot now, String field) {
        return Long.parseLong(now.gate().getOrDefault(field, "0"));
    }

    private void moneyAddsUp(Snapshot now) {
        List<String> received = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        world.stores.sql.query("""
                SELECT p.id, p.order_id, p.amount, r.amount FROM payments p
                LEFT JOIN refunds r ON r.payment_id = p.id AND r.reason <> 'REQUESTED'
                WHERE p.status = 'SUCCEEDED'""", payment -> {
            received.add(payment.getString(1));
            if (payment.getObject(4) == null) {
                kept.add(payment.getString(2) + " " + payment.getLong(3));
            } else {
                assertThat(payment.getLong(4))
                        .as("the refund of %s", payment.getString(1))
                        .isEqualTo(payment.getLong(3));
                world.seen.add("refund");
            }
        });
        assertThat(received)
                .as("payments, once for each refund")
                .doesNotHaveDuplicates()
                .containsAll(world.receivedPayments);
        assertThat(kept)
                .as("payments that were not refunded")
                .containsExactlyInAnyOrderElementsOf(now.claims().values().stream()
                        .filter(row -> row.paid() && world.prices.get(row.sku()) > 0)
                        .map(row -> row.id() + " " + row.quantity() * world.prices.get(row.sku()))
                        .toList());
    }

    /** A refund that names no lines restocks all units. One that has bounced may have restocked its own before. */
    private void ordersFollowTheirRefunds(Snapshot now) {
        world.stores.sql.query("""
                SELECT id, SUM(IF(done, amount, 0)), SUM(IF(done, units, 0)), SUM(IF(done OR bounced, units, 0)), SUM(bounced)
                FROM (SELECT o.id, r.amount, r.status = 'DONE' AS done, r.bounced,
                        r.restock * COALESCE(JSON_VALUE(r.order_lines, '$[0].quantity'), o.quantity) AS units
                    FROM orders o JOIN refunds r ON r.order_id = o.id AND r.reason = 'REQUESTED') requested
                GROUP BY id""", sums -> {
            Snapshot.Row order = now.claims().get(sums.getString(1));
            long total = order.quantity() * world.prices.get(order.sku());
            assertThat(order.restocked())
                    .as("restocked units of %s", order.id())
                    .isBetween(
                            Math.min(order.quantity(), sums.getLong(3)), Math.min(order.quantity(), sums.getLong(4)));
            boolean undone = total == 0 ? order.restocked() == order.quantity() : sums.getLong(2) >= total;
            assertThat(order.status()).as("the status of %s", order.id()).isEqualTo(undone ? "REFUNDED" : "PAID");
            if (order.restocked() > 0 && order.restocked() < order.quantity()) {
                world.seen.add("partly restocked");
            }
            if (sums.getLong(5) > 0) {
                world.seen.add("bounce");
            }
        });
    }
}
