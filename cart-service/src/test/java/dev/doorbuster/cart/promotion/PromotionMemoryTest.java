package dev.doorbuster.cart.promotion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.request.StrictJson;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/**
 * A shop may have 10,000 promotions, and they must take well under half of the heap. The largest has about 15 KB, and
 * the limit leaves room for what different garbage collectors leave behind.
 */
class PromotionMemoryTest {
    private static final int SAMPLE = 500;

    @Test
    void theLargestPromotionTakesLessThan20Kilobytes() {
        largest(0);
        long before = usedHeap();

        Rules rules = new Rules(
                IntStream.range(0, SAMPLE)
                        .mapToObj(PromotionMemoryTest::largest)
                        .toList(),
                0);

        assertThat((usedHeap() - before) / SAMPLE).isLessThan(20_000);
        assertThat(rules.price(List.of(new Line(sku(7, 999), null, 1, 50)), Set.of(), Map.of())
                        .promotions())
                .map(applied -> applied.id())
                .containsExactly("promo-7");
    }

    private static Promotion largest(int n) {
        ObjectNode json = StrictJson.MAPPER.createObjectNode();
        json.put("type", "TIERED").put("name", "李".repeat(255)).put("group", "李".repeat(128));
        for (int i = 0; i < 1000; i++) {
            json.withArrayProperty("skus").add(sku(n, i));
        }
        for (int i = 0; i < 100; i++) {
            json.withArrayProperty("categories").add("李".repeat(120) + (n * 100 + i));
            json.withArrayProperty("tiers").addObject().put("minSubtotal", i).put("amount", 1000 + i);
        }
        Definition definition = Definition.read(StrictJson.MAPPER.readTree(json.toString()));
        return new Promotion("promo-" + n, n, definition.terms(), definition.offer(), 0);
    }

    private static String sku(int promotion, int index) {
        return "S".repeat(57) + (1_000_000 + promotion * 1000 + index);
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
