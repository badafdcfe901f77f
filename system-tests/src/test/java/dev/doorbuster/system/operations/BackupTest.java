package dev.doorbuster.system.operations;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.system.branding.Pictures;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.Shop;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BackupTest extends ShopTest {
    private static final int UNITS = 150;
    private static final String MARK = "doorbuster:ledger";
    private static final String PROGRESS = "doorbuster:ledger:progress";

    /** For what the restore will lose, and this test's books must therefore not expect. */
    private final Shop lost = new Shop();

    private BackupPage page;

    @BeforeEach
    void installClient(@TempDir Path folder) throws IOException, InterruptedException {
        page = new BackupPage(folder);
    }

    @Test
    void anEmptyRedisIsFilledFromTheRestoredLedger() throws Exception {
        Sale sale = shop.saleOf(UNITS).create();
        Order paidLater = ann.buys(sale).stored();
        Payment payment = paidLater.startPayment();
        backUpWhileSelling(sale);
        payment.succeeds();
        Payment ofLostOrder = bob.buys(sale).stored().startPayment();
        ofLostOrder.succeeds();
        sellOut(sale);

        // The other two services have no part in a sale, and would only make the test slower.
        restore(List.of("seckill", "order"), () -> Redis.run(RedisCommands::flushall));

        sellsExactlyWhatTheLedgerHasLeft(sale);
        paidLater.is("PENDING_PAYMENT");
        payment.succeeds();
        paidLater.is("PAID");
        ofLostOrder.succeeds();
        assertThat(each("reason", ofLostOrder.refunds())).containsExactly("UNKNOWN_ORDER");
    }

    @Test
    void gatesThatAreAheadOfTheRestoredLedgerAreBuiltAnew() throws Exception {
        Sale sale = shop.saleOf(UNITS).create();
        Sale swapped = shop.saleOf(2).create();
        Order anns = ann.buys(swapped).stored();
        Product product = shop.product(5);
        Cart cart = lost.cartOf(ann).add(2, product);
        String picture =
                Pictures.upload(admin, Pictures.newPng(300, 200)).is(201).text("url");
        backUpWhileSelling(sale);
        sellOut(sale);
        sale.end().is(200);
        sale.settles();
        // As many units are left as before, so no comparison of counts could find this.
        anns.cancel().is(200);
        bob.buys(swapped).stored();
        Sale younger = lost.saleOf(1).create();
        Purchase inYounger = bob.prepares(younger);
        cart.checkout(2 * Product.LIST_PRICE).succeeds();
        cart.add(1, product);
        String cursor = admin.get("/admin/events?cursor=now").send().text("nextCursor");

        restore(List.of("seckill", "order", "inventory", "cart"), () -> {
            // The ledger overtakes the gate before the two are compared, as expiring orders can make it do.
            Mysql.jdbc().update("UPDATE sales SET version = version + 100 WHERE id = ?", swapped.id());
            // The tables seem as old as before, as they do after a restore from a snapshot.
            Redis.run(redis -> redis.set(MARK, tableCreatedSeconds()));
        });

        admin.get("/admin/events?cursor=" + cursor).send().isInvalid("restored");
        inYounger.send().isNotFound();
        assertThat(Pictures.download(TestStack.instance("inventory", 0), picture)
                        .getWidth())
                .isEqualTo(300);
        sellsExactlyWhatTheLedgerHasLeft(sale);
        forgetLostOrders(swapped);
        ann.asksFor(1, swapped).isRefused("LIMIT_REACHED");
        bob.buys(swapped).stored();
        assertThat(cart.quantities()).isEqualTo(Map.of(product.sku(), 1));
        shop.cartOf(ann).checkout(Product.LIST_PRICE).succeeds();
        assertThat(product.stock().available()).isEqualTo(4);
    }

    @Test
    void onlyItsOwnerCanReadTheDumpEvenAfterAnEarlierOneWasCutOff() throws Exception {
        Path leftOver = Files.createFile(Path.of(page.dump() + ".part"));
        Files.setPosixFilePermissions(leftOver, PosixFilePermissions.fromString("rw-r--r--"));

        page.follow("Back up");

        assertThat(page.dump()).content().contains("CREATE TABLE `orders`");
        assertThat(Files.getPosixFilePermissions(page.dump())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void anAlteredTableIsNoRestoreButTheManualStepAndAnEarlierReleasesMarkAre() {
        Sale sale = shop.saleOf(5).create();
        Redis.run(redis -> {
            Supplier<String> epoch = () -> redis.hget(GateScripts.gateKey(sale.id()), "epoch");
            String first = epoch.get();
            eventually(() -> {
                Mysql.jdbc().execute("ALTER TABLE sales FORCE, ALGORITHM = COPY");
                assertThat(tableCreatedSeconds()).isNotEqualTo(redis.get(MARK));
            });
            // Each instance may have had one check under way, so the third step comes from a later check.
            long steps = Long.parseLong(redis.get(PROGRESS));
            eventually(() -> {
                sale.pause().is(200);
                sale.resume().is(200);
                assertThat(Long.parseLong(redis.get(PROGRESS))).isGreaterThan(steps + 2);
            });
            assertThat(epoch.get()).isEqualTo(first);

            // Redis as an earlier release left it. This is repeated, since a check under way may copy the steps again.
            eventually(() -> {
                redis.del(PROGRESS);
                assertThat(redis.get(MARK)).isEqualTo(tableCreatedSeconds());
            });
            eventually(() -> assertThat(epoch.get()).isNotNull().isNotEqualTo(first));

            // This too is repeated: an instance that is still dropping the gates writes the mark when it is done.
            String second = epoch.get();
            eventually(() -> {
                redis.set(MARK, "restored");
                assertThat(epoch.get()).isNotNull().isNotEqualTo(second);
            });
            eventually(() -> assertThat(redis.get(MARK)).isEqualTo(tableCreatedSeconds()));
        });
        ann.buys(sale).stored();
    }

    private static String tableCreatedSeconds() {
        return Mysql.jdbc().queryForObject("""
                SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables
                WHERE table_schema = DATABASE() AND table_name = 'sales'""", String.class);
    }

    private void backUpWhileSelling(Sale sale) throws IOException, InterruptedException {
        Crowd.atOnce(20, i -> Caller.buyer().buys(sale).stored());
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> buying = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < UNITS / 2 && !done.get(); i++) {
                Caller.buyer().buys(sale);
            }
        });
        try {
            page.follow("Back up");
        } finally {
            done.set(true);
            buying.join();
        }
    }

    private static void sellOut(Sale sale) {
        Crowd.atOnce(UNITS - sale.promised().size(), i -> Caller.buyer().buys(sale));
        sale.soonCounts("queued", 0);
        Caller.buyer().asksFor(1, sale).isRefused("SOLD_OUT");
    }

    private void restore(List<String> services, Runnable beforeTheStart) throws IOException, InterruptedException {
        try {
            TestStack.stop(services, 0);
            TestStack.stop(services, 1);
            page.follow("Restore");
            beforeTheStart.run();
        } finally {
            TestStack.restartWhatHasDied();
        }
    }

    private static void sellsExactlyWhatTheLedgerHasLeft(Sale sale) {
        forgetLostOrders(sale);
        long left = UNITS - (long) sale.promised().size();
        assertThat(left).isBetween(50L, UNITS - 20L);

        assertThat(outcomes(Crowd.atOnce((int) left + 20, i -> Caller.buyer().asksFor(1, sale))))
                .isEqualTo(Map.of("202", left, "SOLD_OUT", 20L));
    }

    private static void forgetLostOrders(Sale sale) {
        sale.promised().keySet().retainAll(each("id", sale.orders()));
    }
}
