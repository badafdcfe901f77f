package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.BackOffice;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Checkouts of carts that all hold the same product and get the same automatic promotion, which has no use limit. */
record CheckoutBenchmark(Sales sales, int buyers, Figures figures) {
    private static final int BUYERS_PER_SHOPPER = 20;
    private static final int PRICE = 2_000;
    private static final int DISCOUNT = 200;

    void run() throws IOException, InterruptedException {
        figures.medianRun(
                "checkouts",
                "Cart checkouts that share a SKU and a promotion",
                Median.threeWarmRuns(this::checkOut),
                0.006);
    }

    private Answers checkOut() throws IOException, InterruptedException {
        int count = Math.max(LoadGenerator.CONNECTIONS, buyers / BUYERS_PER_SHOPPER);
        BackOffice shop = sales.stocked(count);
        String sku = shop.sku();
        sales.admin()
                .put(
                        "/products/" + sku,
                        Map.of("title", "Benchmark product", "price", PRICE, "saleOnly", false, "active", true));
        Buyers shoppers = sales.buyers().others(sku);
        shoppers.growTo(count);
        Call add = Call.post(Step.ADMIN, "/api/v1/cart/items").key(sku).json(Map.of("sku", sku, "quantity", 1));
        // A checkout is refused unless it comes to the expected total, so each order proves that the promotion applied.
        Call checkOut =
                Call.post(Step.ADMIN, "/api/v1/cart/checkout").key(sku).json(Map.of("expectedTotal", PRICE - DISCOUNT));
        try (Promotions promotions = new Promotions(sales.admin())) {
            promotions.add(
                    Map.of("name", "Benchmark offer", "type", "AMOUNT_OFF", "amount", DISCOUNT, "skus", List.of(sku)));
            fromEach(shoppers, count, Request.of(add, 200, sku)).send();
            Answers answers = fromEach(shoppers, count, Request.of(checkOut, 201, "PENDING_PAYMENT"))
                    .send();
            Stock stock = shop.stock();
            if (stock.held() != count || stock.available() != 0) {
                throw new Failure("%d checkouts should hold all of %s, but it has %s".formatted(count, sku, stock));
            }
            return answers;
        }
    }

    private Requests fromEach(Buyers shoppers, int count, Request request) {
        return Requests.of(sales.port(), count, shopper -> request.from(shoppers.headersOf(shopper)));
    }
}
