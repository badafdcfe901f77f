package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.StrictJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import tools.jackson.databind.node.ObjectNode;

/** A cart, promotions and a shipping rate from a seed. Small prices make ties and emptied lines common; large ones invite overflow. */
final class RandomCase {
    final List<Line> lines = new ArrayList<>();
    final List<ObjectNode> promotions = new ArrayList<>();
    final Set<String> codes = new HashSet<>();
    private final Random random;
    private final long mostMoney;
    private final long fee;
    private final long freeOver;

    RandomCase(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        mostMoney = new long[] {4, 50, 10_000, Bounds.PRICE}[random.nextInt(4)];
        boolean large = random.nextInt(20) == 0;
        int mostUnits = random.nextInt(4) == 0 ? 999 : 4;
        for (int n = large ? 200 : random.nextInt(9); n > 0; n--) {
            String category = random.nextBoolean() ? "c" + random.nextInt(3) : null;
            List<String> more = random.ints(category == null ? 0 : random.nextInt(3), 0, 8)
                    .mapToObj(number -> "c" + number)
                    .toList();
            lines.add(new Line("S" + n, category, 1 + random.nextInt(mostUnits), random.nextLong(mostMoney + 1), more));
        }
        for (int n = 1 + random.nextInt(10); n > 0; n--) {
            promotions.add(promotion("P" + n));
        }
        fee = money();
        freeOver = money() * (1 + random.nextInt(20));
    }

    long feeFor(long goodsTotal) {
        return goodsTotal < freeOver ? fee : 0;
    }

    private ObjectNode promotion(String name) {
        ObjectNode json = StrictJson.MAPPER.createObjectNode().put("name", name).put("priority", random.nextInt(4));
        sometimes(() -> random.ints(6, 1, lines.size() + 5)
                .forEach(n -> json.withArray("skus").add("S" + n)));
        sometimes(() ->
                random.ints(2, 0, 5).forEach(n -> json.withArray("categories").add("c" + n)));
        sometimes(() -> json.put("minSubtotal", money()));
        sometimes(() -> json.put("group", "g" + random.nextInt(2)));
        sometimes(() -> json.put("stop", random.nextBoolean()));
        sometimes(() -> json.put("code", name));
        if (random.nextBoolean()) {
            codes.add(name);
        }
        switch (random.nextInt(5)) {
            case 0 -> {
                json.put("type", "PERCENT_OFF").put("percent", BigDecimal.valueOf(1 + random.nextInt(10_000), 2));
                sometimes(() -> json.put("maxDiscount", money()));
            }
            case 1 ->
                json.put("type", "AMOUNT_OFF")
                        .put("amount", money())
                        .put("repeat", json.has("minSubtotal") && random.nextBoolean());
            case 2 ->
                LongStream.of(money(), money(), money())
                        .distinct()
                        .forEach(from -> json.put("type", "TIERED")
                                .withArray("tiers")
                                .addObject()
                                .put("minSubtotal", from)
                                .put("amount", money()));
            case 3 -> json.put("type", "FREE_SHIPPING");
            default ->
                json.put("type", "BUY_X_GET_Y")
                        .put("buy", 1 + random.nextInt(4))
                        .put("get", 1 + random.nextInt(2));
        }
        return json;
    }

    private long money() {
        return 1 + random.nextLong(mostMoney);
    }

    private void sometimes(Runnable change) {
        if (random.nextInt(3) == 0) {
            change.run();
        }
    }
}
