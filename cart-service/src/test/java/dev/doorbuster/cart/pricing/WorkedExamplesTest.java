package dev.doorbuster.cart.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cart.promotion.Given;
import dev.doorbuster.common.request.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Runs the examples of {@code docs/pricing.md}: each has its promotions, a table of lines and a sentence of results. */
class WorkedExamplesTest {
    private static final Pattern SHIPPING = Pattern.compile("Shipping: a fee of (\\d+), free over (\\d+)\\.");

    @TestFactory
    Stream<DynamicTest> everyExampleComesOutAsPrinted() throws IOException {
        String examples = between(Files.readString(Path.of("../docs/pricing.md")), "\n## Worked examples", "\n## ");
        List<String> sections = Stream.of(examples.split("\n### ", -1)).skip(1).toList();

        assertThat(sections).isNotEmpty();
        return sections.stream().map(text -> DynamicTest.dynamicTest(between(text, "", "\n"), () -> check(text)));
    }

    private static void check(String example) {
        List<JsonNode> promotions = StrictJson.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(between(example, "```json", "```"))
                .readAll();
        List<Line> lines = new ArrayList<>();
        Map<String, Long> discounts = new HashMap<>();
        for (String row :
                example.lines().filter(row -> row.startsWith("|")).skip(2).toList()) {
            String[] cells = row.split(" *\\| *", -1);
            List<String> categories = List.of(cells[2].split(", ", -1));
            lines.add(new Line(
                    cells[1],
                    cells[2].isEmpty() ? null : categories.get(0),
                    Integer.parseInt(cells[3]),
                    Long.parseLong(cells[4]),
                    categories.subList(1, categories.size())));
            discounts.put(cells[1], Long.parseLong(cells[5]));
        }
        discounts.values().removeIf(discount -> discount == 0);
        Set<String> codes = promotions.stream()
                .filter(each -> each.has("code"))
                .map(each -> each.get("code").asString())
                .collect(Collectors.toSet());

        Matcher rate = SHIPPING.matcher(example);
        boolean shipped = rate.find();

        Priced priced = Given.rules(promotions, 0)
                .price(
                        lines,
                        Coupons.ordinary(codes),
                        Map.of(),
                        goods -> shipped && goods < Long.parseLong(rate.group(2)) ? Long.parseLong(rate.group(1)) : 0);

        assertThat(priced.discountBySku()).isEqualTo(discounts);
        assertThat("`" + String.join("`, `", Given.results(priced)) + "`. Total " + priced.totalWithShipping())
                .isEqualTo(between(example, "Result: ", ".\n"));
    }

    private static String between(String text, String start, String end) {
        assertThat(text).contains(start);
        int from = text.indexOf(start) + start.length();
        return text.substring(from, text.indexOf(end, from));
    }
}
