package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The products and promotions of the cart benchmark, as the admin routes take them; the same in every run. */
record Assortment(int products) {
    private static final int CATEGORIES = 20;

    String sku(int number) {
        return "bench-item-" + number;
    }

    void stock(AdminApi admin) {
        admin.sendAll(IntStream.range(0, products).mapToObj(this::saving));
        admin.sendAll(IntStream.range(0, products)
                .mapToObj(this::sku)
                .map(sku -> AdminApi.call("POST", "/products/" + sku + "/adjustments")
                        .key(sku)
                        .json(Map.of("delta", 10_000, "reason", "benchmark"))));
    }

    String anySku(Random random) {
        return sku(random.nextInt(products));
    }

    /** Prices run from 4.99 to 99.99. */
    private Call saving(int number) {
        int price = 499 + 100 * (number * 37 % 96);
        String title = "Benchmark product " + number;
        return AdminApi.call("PUT", "/products/" + sku(number))
                .json(Map.of("title", title, "price", price, "category", category(number % CATEGORIES)));
    }

    /**
     * Of ten promotions one is for the whole shop, five are for one or two categories, and four for up to twenty SKUs.
     * Those for the whole shop exclude each other. None stops the chain, which would spare the others their work.
     */
    Map<String, Object> promotion(int number) {
        Random random = new Random(31L * number * number + number);
        Map<String, Object> promotion = new HashMap<>(kind(number / 10 + number, random));
        promotion.put("name", "Benchmark offer " + number);
        promotion.put("priority", 10 * (1 + random.nextInt(10)));
        if (number % 10 == 0) {
            promotion.put("group", "whole-shop");
        } else if (number % 10 <= 5) {
            promotion.put(
                    "categories",
                    some(Stream.generate(() -> category(random.nextInt(CATEGORIES))), 1 + random.nextInt(2)));
        } else {
            promotion.put("skus", some(Stream.generate(() -> anySku(random)), 5 + random.nextInt(16)));
        }
        return promotion;
    }

    private static Map<String, Object> kind(int turn, Random random) {
        int least = 2_000 * (1 + random.nextInt(10));
        return switch (turn % 4) {
            case 0 -> Map.of("type", "PERCENT_OFF", "percent", 2 + random.nextInt(9), "maxDiscount", 2_000);
            case 1 ->
                Map.of(
                        "type",
                        "AMOUNT_OFF",
                        "minSubtotal",
                        least,
                        "amount",
                        least / 20,
                        "repeat",
                        random.nextBoolean());
            case 2 -> Map.of("type", "TIERED", "tiers", List.of(tier(least), tier(2 * least), tier(4 * least)));
            default -> Map.of("type", "BUY_X_GET_Y", "buy", 2 + random.nextInt(4), "get", 1);
        };
    }

    private static Map<String, Integer> tier(int least) {
        return Map.of("minSubtotal", least, "amount", least / 20);
    }

    private static List<String> some(Stream<String> names, int most) {
        return names.limit(most).distinct().toList();
    }

    private static String category(int number) {
        return "bench-category-" + number;
    }
}
