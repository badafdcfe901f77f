package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Stored.Refund;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A faultless sale of three units, to plant faults in. Its books follow its orders unless a test alters them. */
final class SmallSale {

    static final long PRICE = 500;
    static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    final List<Purchase> purchases = new ArrayList<>();
    final Map<String, List<String>> statuses = new HashMap<>();
    final List<Payment> payments = new ArrayList<>();
    final Map<Step, Map<String, Long>> outcomes = new EnumMap<>(Step.class);
    final Map<String, Long> mishaps = new HashMap<>();
    final List<Order> orders = new ArrayList<>();
    final List<Refund> refunds = new ArrayList<>();
    int buyers = 10;
    int units = 3;
    int turnedAway;
    Allowances allowed = Allowances.NONE;
    UnaryOperator<Stock> alterStock = UnaryOperator.identity();
    UnaryOperator<SaleAudit> alterAudit = UnaryOperator.identity();

    SmallSale() {
        buy("ann", "k", "o-ann", "PAID");
        purchases.add(new Purchase("ann", "k", "o-ann"));
        statuses.put("o-ann", List.of("QUEUED", "PENDING_PAYMENT", "PAID"));
        buy("bob", "k", "o-bob", "PAID");
        buy("cy", "k", "o-cy", "PENDING_PAYMENT");
        buy("di", "k", "o-di", "CANCELLED");
        buy("ed", "k", "o-ed", "EXPIRED");
        payments.add(new Payment("o-ed", "late", PRICE, true));
        refunds.add(new Refund("o-ed", "late", PRICE));
        outcomes.put(Step.ENTRY, Map.of("200", 6L, "409 SOLD_OUT", 4L, "429 RATE_LIMITED", 8L, "gave up", 1L));
        outcomes.put(Step.PURCHASE, Map.of("202", 5L, "503 OVERLOADED", 1L, "no answer", 1L));
        outcomes.put(Step.REPEAT_PURCHASE, Map.of("202", 1L));
    }

    void buy(String buyer, String key, String orderId, String status) {
        purchases.add(new Purchase(buyer, key, orderId));
        store(buyer, orderId, status);
        if (status.equals("PAID")) {
            payments.add(new Payment(orderId, "pay-" + orderId, PRICE, true));
        }
    }

    void store(String buyer, String orderId, String status) {
        orders.add(new Order(orderId, buyer, status, 1, PRICE, NOW.plusSeconds(60)));
    }

    void drop(String orderId) {
        orders.removeIf(order -> order.id().equals(orderId));
    }

    void restate(String buyer, String orderId, String status) {
        drop(orderId);
        store(buyer, orderId, status);
    }

    List<Finding> audit() {
        long held = count("PENDING_PAYMENT");
        long sold = count("PAID");
        long rest = units - held - sold;
        return Auditor.audit(
                new Terms(buyers, units, 1, PRICE),
                new Told(purchases, statuses, payments, turnedAway, outcomes, mishaps),
                new Stored(
                        NOW,
                        orders,
                        refunds,
                        alterStock.apply(new Stock(units, rest, 0, held, sold)),
                        alterAudit.apply(new SaleAudit(units, 0, 0, held, sold, rest, true, true))),
                allowed);
    }

    private long count(String status) {
        return orders.stream().filter(order -> order.status().equals(status)).count();
    }
}
