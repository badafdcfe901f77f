package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a benchmark does off the clock: it stocks products, runs promotions and looks into carts. */
final class Store implements AutoCloseable {
    private static final String PRODUCTS = "/api/v1/admin/products/";

    private final Traffic traffic;
    private final String adminToken;
    private final Assortment assortment;
    private final Promotions promotions;

    Store(Traffic traffic, String adminToken, Assortment assortment) {
        this.traffic = traffic;
        this.adminToken = adminToken;
        this.assortment = assortment;
        promotions = new Promotions(traffic, adminToken);
    }

    void stock() {
        List<Integer> numbers =
                IntStream.range(0, assortment.products()).boxed().toList();
        asAdmin(numbers.stream()
                .map(number ->
                        Call.put(Step.ADMIN, PRODUCTS + assortment.sku(number)).json(assortment.product(number))));
        asAdmin(numbers.stream()
                .map(assortment::sku)
                .map(sku -> Call.post(Step.ADMIN, PRODUCTS + sku + "/adjustments")
                        .key(sku)
                        .json(Map.of("delta", 10_000, "reason", "benchmark"))));
    }

    void promoteUpTo(int count) {
        while (promotions.count() < count) {
            promotions.add(assortment.promotion(promotions.count()));
        }
    }

    /** Fails unless each cart holds what its shopper sent, and the promotions were at work. */
    void check(List<Shopper> shoppers, Buyers buyers) {
        long discounts = 0;
        for (Shopper shopper : shoppers) {
            JsonNode cart =
                    traffic.require(Call.get(Step.ADMIN, "/api/v1/cart").bearer(buyers.tokenOf(shopper.number)));
            List<Shopper.Line> held = cart.required("lines")
                    .valueStream()
                    .map(line -> new Shopper.Line(
                            line.required("sku").asString(),
                            line.required("quantity").asInt(),
                            line.required("selected").asBoolean()))
                    .toList();
            if (held.size() != shopper.lines.size() || !held.containsAll(shopper.lines)) {
                throw new Failure("a cart holds %s, but its shopper sent %s".formatted(held, shopper.lines));
            }
            discounts += cart.required("discount").asLong();
        }
        if (discounts == 0) {
            throw new Failure("no promotion applied to any of %d carts".formatted(shoppers.size()));
        }
    }

    @Override
    public void close() {
        promotions.close();
    }

    private void asAdmin(Stream<Call> calls) {
        traffic.requireAll(calls.map(call -> call.bearer(adminToken)).toList());
    }
}
