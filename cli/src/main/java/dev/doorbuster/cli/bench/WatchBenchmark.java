package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The public pages that a crowd polls before and during a sale, in a shop with a dozen products and sales. */
record WatchBenchmark(Sales sales, int visitors, Figures figures) {
    private static final int LISTED = 12;
    private static final int UNITS = 100;
    private static final double LEAST_RATIO = 0.35;

    void run() throws IOException, InterruptedException {
        Assortment assortment = new Assortment(LISTED);
        assortment.stock(sales.admin());
        List<OpenSale> open = new ArrayList<>();
        for (int number = 0; number < LISTED; number++) {

            open.add(OpenSale.of(sales, sales.product(assortment.sku(number), UNITS), Duration.ofDays(1), Map.of()));
        }
        measure("saleReads", "Reads of one sale", open.get(0).page());
        measure("saleLists", "Reads of a list of " + LISTED + " sales", list("/api/v1/sales", "id"));
        String sku = assortment.sku(0);
        measure(
                "productReads",
                "Reads of one product",
                Request.of(Call.get(Step.ADMIN, "/api/v1/products/" + sku), 200, sku));
        measure("productLists", "Reads of a list of " + LISTED + " products", list("/api/v1/products", "sku"));
        open.forEach(OpenSale::end);
    }

    /** Other parts leave products and sales behind, so the page has a limit. Each answer must name its last entry. */
    private Request list(String path, String idField) {
        Call call = Call.get(Step.ADMIN, path + "?limit=" + LISTED);
        JsonNode last = sales.admin().traffic().require(call).required("items").required(LISTED - 1);
        return Request.of(call, 200, last.required(idField).toString());
    }

    private void measure(String name, String label, Request request) throws IOException, InterruptedException {
        Requests reads = Requests.fromVisitors(sales.port(), request, visitors);
        figures.medianRun(name, label, Median.threeWarmRuns(reads::send), LEAST_RATIO);
    }
}
