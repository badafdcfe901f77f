package dev.doorbuster.system.topology;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.Shop;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Probes;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** What must hold on any Redis that replaces a lost master by itself. The services start before Redis answers. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RedisFailoverTest {
    /** After a stall of its own, a Sentinel does nothing for 30 s. */
    static final Duration FAILOVER_LIMIT = Duration.ofSeconds(90);

    private static final int SHOPPERS = 16;
    private static final int BURST = 40;

    /** The servers that hold data. */
    List<RedisNode> nodes = List.of();

    private ExtraInstance secondGateway;
    private List<URI> gateways;
    private int addresses;

    /** Chooses the servers' ports and returns the URL that leads to them. */
    abstract String plan(Path folder) throws IOException, InterruptedException;

    abstract void startServers() throws IOException;

    abstract void assertReadyForAFailover();

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, InterruptedException {
        TestStack.standIn(Map.of("DOORBUSTER_REDIS_URL", plan(folder)));
        secondGateway = ExtraInstance.gateway(settings -> {});
        gateways = List.of(TestStack.gateway(), secondGateway.awaitReady());
        Caller.admin().put("/admin/limits").body("{}").sendOnce().isRefused(503, "UNAVAILABLE");
        Probes.areAllUp();
        startServers();
    }

    @AfterAll
    void stop() {
        if (secondGateway != null) {
            secondGateway.close();
        }
        TestStack.dismissStandIn();
        nodes.forEach(node -> node.server().kill());
    }

    @BeforeEach
    void awaitHealth() {
        eventually(FAILOVER_LIMIT, this::assertReadyForAFailover);
    }

    @Test
    void theShopGoesOnWhenTheSalesMasterIsKilled() throws IOException {
        Sale sale = new Shop().saleOf(Rush.UNITS).create();
        RedisNode master = masterOf(sale);
        try {
            Rush.on(sale, gateways, master.server()::kill);
            everythingWorksOnTheNewMaster(sale);
        } finally {
            master.restart();
        }
        productChangesReachCarts();
    }

    @Test
    void theShopGoesOnWhenTheSalesMasterFreezes() throws IOException, InterruptedException {
        Sale sale = new Shop().saleOf(Rush.UNITS).create();
        RedisNode master = masterOf(sale);
        try {
            Rush.on(sale, gateways, master.server()::freeze);
            everythingWorksOnTheNewMaster(sale);
        } finally {
            master.server().thaw();
        }
        productChangesReachCarts();
    }

    private RedisNode masterOf(Sale sale) {
        String gate = GateScripts.keys(sale.id()).get(0);
        eventually(() -> assertThat(sale.audit().text("path")).isEqualTo("GATE"));
        return nodes.stream()
                .filter(node ->
                        node.isMaster() && !node.ask(redis -> redis.keys(gate)).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private void everythingWorksOnTheNewMaster(Sale sale) {
        eventually(FAILOVER_LIMIT, () -> assertThat(sale.audit().text("path")).isEqualTo("GATE"));
        everyUnitIsSoldOnceAndEveryPromiseIsAnOrder(sale);

        sale.product().adjustment(1).send().is(200);
        sale.adjustment(1).send().is(200);
        // Only the gate answers QUEUED.
        eventually(() -> Caller.buyer().asksFor(1, sale).is(202).has("status", "QUEUED"));
        sale.soonCounts("held", Rush.UNITS + 1);
        sale.end().is(200);

        cartsOfAllShardsAreCheckedOutAndStored();
        eventually(this::theGatewaysShareOneLimit);
    }

    private static void everyUnitIsSoldOnceAndEveryPromiseIsAnOrder(Sale sale) {
        eventually(() -> {
            // Units that the old master had given to claims that were lost with it come back.
            Caller.buyer().asksFor(1, sale).isRefused("SOLD_OUT");
            sale.audit().has("balanced", true).has("queued", 0).has("held", Rush.UNITS);
            Map<String, String> statuses = sale.orders().stream()
                    .collect(Collectors.toMap(
                            order -> order.get("id").asString(),
                            order -> order.get("status").asString()));
            assertThat(statuses.keySet()).containsAll(sale.promised().keySet());
            statuses.values().removeIf("REJECTED"::equals);
            assertThat(statuses.keySet())
                    .hasSize(Rush.UNITS)
                    .isSubsetOf(sale.promised().keySet());
        });
        assertThat(sale.product().stock()).isEqualTo(new Product.Stock(Rush.UNITS, 0, 0, Rush.UNITS, 0));
    }

    private void cartsOfAllShardsAreCheckedOutAndStored() {
        Shop shop = new Shop();
        List<Product> products = List.of(shop.product(SHOPPERS), shop.product(SHOPPERS));
        String prefix = Caller.unique("shopper");
        Crowd.atOnce(SHOPPERS, i -> {
            // Names that end in consecutive letters fall into consecutive shards.
            Cart cart = shop.cartOf(Caller.named(prefix + (char) ('a' + i)).at(gateways.get(i % 2)));
            products.forEach(product -> cart.add(1, product));
            cart.checkout(2L * Product.LIST_PRICE).succeeds();
            eventually(() -> assertThat(cart.quantities()).isEmpty());
            return cart;
        });
        Map<String, String> settings = TestStack.settings();
        JdbcTemplate mysql = new JdbcTemplate(new DriverManagerDataSource(
                settings.get("DOORBUSTER_MYSQL_URL"),
                settings.get("DOORBUSTER_MYSQL_USER"),
                settings.get("DOORBUSTER_MYSQL_PASSWORD")));
        eventually(
                () -> assertThat(mysql.queryForList("SELECT owner FROM carts WHERE owner LIKE ?", "u:" + prefix + "_"))
                        .hasSize(SHOPPERS));
        shop.close();
    }

    private void theGatewaysShareOneLimit() {
        Caller admin = Caller.admin();
        Answer limits = admin.put("/admin/limits")
                .body("{\"addressOverrides\":[{\"cidr\":\"192.0.2.0/24\",\"rate\":{\"perSecond\":1,\"burst\":%d}}]}"
                        .formatted(BURST))
                .send()
                .is(200);
        eventually(() -> assertThat(
                        admin.at(gateways.get(1)).get("/admin/limits").send().json())
                .isEqualTo(limits.json()));
        String address = "192.0.2." + addresses++ % 256;

        long granted = IntStream.range(0, 3 * BURST)
                .mapToObj(i ->
                        Caller.anonymous().at(gateways.get(i % 2)).get("/time").header("X-Forwarded-For", address))
                .filter(request -> request.sendOnce().status() == 200)
                .count();

        // On its own, each gateway would grant a whole burst.
        assertThat(granted).isBetween((long) BURST, 2L * BURST - 1);
    }

    private void productChangesReachCarts() {
        awaitHealth();
        eventually(() -> assertThat(nodes)
                .as("the cart service's subscription")
                .anyMatch(node -> node.ask(redis -> redis.pubsubChannels()).contains(ProductCopies.CHANNEL)));
        Shop shop = new Shop();
        Product product = shop.product(1);
        Cart cart = shop.cartOf(Caller.buyer()).add(1, product);

        product.change("price", 700);

        eventually(() -> cart.read().has("total", 700));
    }
}
