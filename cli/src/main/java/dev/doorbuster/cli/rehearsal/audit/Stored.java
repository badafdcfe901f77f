package dev.doorbuster.cli.rehearsal.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sale as the admin routes show it after its end. */
public record Stored(Instant readAt, List<Order> orders, List<Refund> refunds, Stock stock, SaleAudit sale) {

    public record Order(
            String id,
            String buyerId,
            String status,
            long units,
            long total,
            @Nullable Instant payBy) {

        boolean held() {
            return status.equals("PENDING_PAYMENT");
        }

        boolean rejected() {
            return status.equals("REJECTED");
        }

        boolean sold() {
            return status.equals("PAID");
        }
    }

    public record Refund(String orderId, String paymentId, long amount) {}

    public record Stock(long total, long available, long allocated, long held, long sold) {}

    public record SaleAudit(
            long quantity,
            long remaining,
            long queued,
            long held,
            long sold,
            long returned,
            boolean balanced,
            boolean settled) {}

    public long held() {
        return orders.stream().filter(Order::held).mapToLong(Order::units).sum();
    }

    public long sold() {
        return orders.stream().filter(Order::sold).mapToLong(Order::units).sum();
    }
}
