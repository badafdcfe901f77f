package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Batch;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.RowLock;
import dev.doorbuster.system.harness.TestStack;
import io.lettuce.core.RedisClient;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What goes on while one sale is held up at a row of MySQL. */
@SuppressWarnings("try") // A lock is only held.
class LockedRowTest extends ShopTest {
    @Test
    void reportsThatReachedTheGatewayBeforeTheDeadlinePayTheirOrdersHoweverLongTheyWait() throws SQLException {
        Sale sale = shop.saleOf(13).create();
        List<Order> paying = Crowd.atOnce(12, i -> Caller.buyer().buys(sale).stored());
        Order unpaid = ann.buys(sale).stored();
        List<Request> reports = Crowd.atOnce(
                paying, order -> Payment.signed(order.startPayment().event("payment.succeeded")));
        CompletableFuture<List<Answer>> answers;

        try (RedisClient client = RedisClient.create(TestStack.settings().get("DOORBUSTER_REDIS_URL"));
                var redis = client.connect();
                RowLock lock = RowLock.onSale(sale.id())) {
            answers = CompletableFuture.supplyAsync(() -> Crowd.atOnce(reports, Request::sendOnce));
            eventually(() -> assertThat(
                            redis.sync().hvals("doorbuster:waiting-reports").toString())
                    .contains(sale.id()));
            Instant deadline = Instant.now().plusMillis(500);
            Mysql.jdbc()
                    .update("UPDATE orders SET pay_by_ms = ? WHERE sale_id = ?", deadline.toEpochMilli(), sale.id());
            // Long enough for expiry to be waiting at the row too, ahead of the reports that are still in the gateway.
            waitUntil(deadline.plusSeconds(1));
        }

        assertThat(outcomes(answers.join())).isEqualTo(Map.of("200", 12L));
        paying.forEach(order -> order.is("PAID"));
        unpaid.becomes("EXPIRED");
    }

    @Test
    void otherSalesAreStoredPaidAndExpiredBeforeALockedSaleHasEvenGivenUpWaiting() {
        // A slow machine may need a second go to fit it all into one wait for the lock. Shared waiting never fits.
        eventually(Duration.ofMinutes(2), this::sellBesideALockedSale);
    }

    private void sellBesideALockedSale() throws SQLException {
        Sale locked = shop.saleOf(3).create();
        Sale other = shop.saleOf(2).create();
        Order overdueAtLocked = bob.buys(locked).stored();
        Order overdue = bob.buys(other).stored();
        Payment payment = Caller.buyer().buys(locked).stored().startPayment();
        Order waiting;
        CompletableFuture<Void> reported;

        try (RowLock lock = RowLock.onStock(locked.product().sku())) {
            reported = CompletableFuture.runAsync(
                    () -> Payment.signed(payment.event("payment.succeeded")).sendOnce());
            eventually(() -> assertThat(Mysql.jdbc()
                            .queryForList(
                                    "SELECT id FROM payments WHERE id = ? FOR UPDATE SKIP LOCKED", payment.paymentId()))
                    .as("the payment, unless its report has locked it")
                    .isEmpty());
            waiting = ann.buys(locked);
            Mysql.jdbc()
                    .update(
                            "UPDATE orders SET pay_by_ms = ? WHERE id IN (?, ?)",
                            System.currentTimeMillis(),
                            overdueAtLocked.id(),
                            overdue.id());
            ann.buys(other).pay();
            overdue.becomes("EXPIRED");

            waiting.is("QUEUED");
            assertThat(reported)
                    .as("the report that waits for the lock, for up to 5 s")
                    .isNotDone();
        }

        payment.succeeds();
        waiting.stored();
        overdueAtLocked.becomes("EXPIRED");
    }

    @Test
    void aBatchOfCheckoutsThatMeetsALockedProductIsHandedBackWithNothingPlaced() throws SQLException {
        Product locked = shop.product(1);
        Checkout held = shop.cartOf(ann).add(1, locked).checkout(Product.LIST_PRICE);
        Checkout free = shop.cartOf(bob).add(1, shop.product(1)).checkout(Product.LIST_PRICE);

        try (RowLock lock = RowLock.onStock(locked.sku())) {
            assertThat(Batch.send(
                            "cart",
                            dev.doorbuster.common.batch.RequestBatch.Kind.CHECKOUTS,
                            held.request(),
                            free.request()))
                    .map(Answer::status)
                    .containsExactly(0, 0);
            assertThat(bob.get("/orders").items()).isEmpty();
            free.succeeds();
        }

        held.succeeds();
    }

    @Test
    void requestsThatWaitForALockLeaveConnectionsForOtherKinds() throws SQLException {
        Sale sale = shop.saleOf(1).create();
        URI instance = TestStack.instance("seckill", 0);
        Request resuming = admin.at(instance).post("/admin/sales/" + sale.id() + "/resume");
        CompletableFuture<List<Answer>> stuck;

        try (RowLock lock = RowLock.onSale(sale.id())) {
            stuck = CompletableFuture.supplyAsync(() -> Crowd.atOnce(40, i -> resuming.send()));
            eventually(() -> assertThat(Metrics.sum("seckill", "hikaricp_connections_active"))
                    .isGreaterThanOrEqualTo(4));
            for (int i = 0; i < 5; i++) {
                visitor.at(instance).get("/sales/" + sale.id()).sendOnce().is(200);
            }
            assertThat(Metrics.sum("seckill", "hikaricp_connections_active")).isLessThan(20);
        }

        assertThat(outcomes(stuck.join())).isEqualTo(Map.of("200", 40L));
    }
}
