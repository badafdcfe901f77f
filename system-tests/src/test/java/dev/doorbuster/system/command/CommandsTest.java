package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Packaged
class CommandsTest extends ShopTest {
    @Test
    void aRehearsalOfTwentyThousandBuyersSellsExactlyItsThousandUnitsOnTwoReplicas(@TempDir Path directory)
            throws IOException, InterruptedException {
        Path file = directory.resolve("report.json");
        assertThat(TestStack.processes("seckill")).hasSize(2);

        // There are fewer watchers than by default,
        // because these two replicas are hardly warmed up and share their cores with the tests.
        Commands.doorbuster("rehearse", "--watchers", "2000", "--payment-window", "30", "--json", file.toString());

        JsonNode report = JsonMapper.shared().readTree(file);
        assertThat(report.required("passed").booleanValue()).isTrue();
        assertThat(report.required("held").intValue() + report.required("sold").intValue())
                .isEqualTo(1000);
        assertThat(List.of("oversold", "lost", "duplicated", "stranded"))
                .allSatisfy(fault ->
                        assertThat(report.required(fault).intValue()).as(fault).isZero());
        assertThat(report.required("pagePolls").intValue())
                .isGreaterThan(report.required("watchers").intValue());
        assertThat(report.at("/steps/address/outcomes/200").intValue()).isGreaterThanOrEqualTo(1000);
    }

    @Test
    void aSmallBenchmarkMeasuresEveryPart(@TempDir Path directory) throws IOException, InterruptedException {
        Path file = directory.resolve("figures.json");

        String report = Commands.run(
                Project.ROOT,
                Commands.cli(
                        "bench",
                        "--only",
                        "RUSH,SOLD_OUT,ORDERS,OVERLOAD,TENFOLD,LOGIN,CART,CROWDED,DRAW,QUEUE,BOOKS,WATCH,PAY,ISOLATION,CHECKOUT,LEDGER,SEARCH",
                        "--buyers",
                        "500",
                        "--overload-seconds",
                        "1",
                        "--json",
                        file.toString()));

        JsonNode figures = JsonMapper.shared().readTree(file);
        assertThat(List.of(
                        "nginxPerSecond",
                        "soldOutRatio",
                        "ordersRatio",
                        "purchasesRatio",
                        "rushRatio",
                        "firstRushRatio",
                        "overloadRatio",
                        "tenfoldOrdersRatio",
                        "rs256Ratio",
                        "es256FirstSeenPerSecond",
                        "crowdedOrdersRatio",
                        "drawSeconds",
                        "nextInLineSeconds",
                        "queueFirstTurnSeconds",
                        "queueTurnsPerSecond",
                        "queuePlacesPerSecond",
                        "queueServiceReadsWithMany",
                        "queueNoChanceSeconds",
                        "exportSeconds",
                        "ordersBuyerDeepMs",
                        "saleReadsRatio",
                        "saleListsRatio",
                        "productReadsRatio",
                        "productListsRatio",
                        "orderPollsRatio",
                        "addressesRatio",
                        "paymentStartsRatio",
                        "paymentReportsRatio",
                        "cancellationsRatio",
                        "expirySeconds",
                        "pageFloodPurchaseRatio",
                        "paymentFloodPollRatio",
                        "purchaseFloodPaymentRatio",
                        "checkoutsRatio",
                        "ledgerRatio",
                        "searchSlowestMs",
                        "cartRatio",
                        "cartEditsPerTransaction",
                        "pricingMs"))
                .allSatisfy(name -> assertThat(figures.required(name).doubleValue())
                        .as(name)
                        .isPositive()
                        .isFinite());
        assertThat(report).contains("Every accepted purchase was stored", "carts held what was sent");
    }

    @Test
    void downThenUpKeepsEverything() throws IOException, InterruptedException {
        Sale sale = shop.saleOf(4).create();
        Order paid = ann.buys(sale).pay();
        JsonNode paidBefore = paid.read().json();
        shop.pauseWriter();
        Purchase purchase = bob.prepares(sale);
        Order queued = purchase.wins().is("QUEUED");
        Purchase unsent = Caller.buyer().prepares(sale);

        try {
            Commands.doorbuster("down");
            assertThat(running()).doesNotContain("true");
        } finally {
            assertThat(Commands.doorbuster("up", "--detach"))
                    .contains(TestStack.gateway().toString());
        }

        assertThat(running()).hasSizeGreaterThanOrEqualTo(9).containsOnly("true");
        assertThat(paid.read().json()).isEqualTo(paidBefore);
        assertThat(purchase.wins().id()).isEqualTo(queued.id());
        shop.resumeWriter();
        queued.pay();
        ann.asksFor(1, sale).isRefused("LIMIT_REACHED");
        unsent.wins();
        sale.soonCounts("remaining", 1);
    }

    private static List<String> running() throws IOException, InterruptedException {
        JsonNode status = JsonMapper.shared().readTree(Commands.doorbuster("status", "--json"));
        return each("running", status.required("processes").valueStream().toList());
    }
}
