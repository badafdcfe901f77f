package dev.doorbuster.inventory.search;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.web.Page;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the pages of a catalogue full of ties with a plain sort of all its products. */
class ScanTest {
    private static final int SIZE = 3_000;

    private final Random random = new Random(1);
    private final List<IndexedProduct> products = LongStream.range(0, SIZE)
            .mapToObj(i -> product(SIZE - i, random.nextInt(4) == 0 ? null : "group " + random.nextInt(400)))
            .toList();
    private final ProductIndex index = new ProductIndex(products, 0, true);

    @ParameterizedTest
    @ValueSource(strings = {"newest", "oldest", "price", "-price", "title", "-title"})
    void pagesHaveNoRepeatsAndNoGaps(String sort) {
        assertThat(walk(Map.of("sort", sort, "limit", "37")))
                .map(Hit::seq)
                .isEqualTo(products.stream()
                        .sorted(order(sort))
                        .map(IndexedProduct::seq)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"newest", "oldest", "price", "-price", "title", "-title"})
    void aGroupAppearsOnceInThePlaceOfItsFirstProduct(String sort) {
        List<String> expected = products.stream().collect(groupingBy(ScanTest::card)).values().stream()
                .map(group -> Collections.min(group, ascending(sort)))
                .sorted(order(sort))
                .map(ScanTest::card)
                .toList();

        assertThat(walk(Map.of("sort", sort, "limit", "37", "grouped", "true")))
                .map(hit -> card(products.get(SIZE - (int) hit.seq())))
                .isEqualTo(expected);
    }

    @Test
    void aPageOfManyVariantsEndsEarlyAndTheNextGoesOnFromThere() {
        Map<String, String> query = Map.of("limit", "1000", "grouped", "true", "sort", "oldest");

        assertThat(Scan.of(index, new ProductQuery(query, false)).items()).hasSizeLessThan(1000);
        assertThat(walk(query))
                .hasSameSizeAs(products.stream().map(ScanTest::card).distinct().toList());
    }

    @Test
    void anExactSkuComesFirstAndOnlyOnce() {
        List<Hit> hits = walk(Map.of("q", "SKU-29", "limit", "1"));

        assertThat(hits).map(Hit::seq).startsWith(29L, 2999L).endsWith(290L).hasSize(111);
    }

    @Test
    void changesReplaceProductsOrTakeTheirPlaceByAge() {
        ProductIndex old = new ProductIndex(List.of(product(9, "old"), product(5, "old"), product(3, "old")), 0, true);
        ProductIndex changes = new ProductIndex(
                List.of(product(10, "new"), product(6, "new"), product(5, "new"), product(1, "new")), 0, true);

        assertThat(old.with(changes).products())
                .map(product -> product.seq() + " " + product.group())
                .containsExactly("10 new", "9 old", "6 new", "5 new", "3 old", "1 new");
    }

    private List<Hit> walk(Map<String, String> first) {
        Map<String, String> query = new HashMap<>(first);
        List<Hit> hits = new ArrayList<>();
        do {
            Page<Hit> page = Scan.of(index, new ProductQuery(query, false));
            hits.addAll(page.items());
            query.put("cursor", page.nextCursor());
        } while (query.get("cursor") != null && hits.size() <= SIZE);
        return hits;
    }

    private static Comparator<IndexedProduct> order(String sort) {
        return sort.startsWith("-") || sort.equals("newest") ? ascending(sort).reversed() : ascending(sort);
    }

    private static Comparator<IndexedProduct> ascending(String sort) {
        return comparing((IndexedProduct product) -> sort.endsWith("price") ? product.price() : 0)
                .thenComparing(product -> sort.endsWith("title") ? product.title() : "")
                .thenComparing(IndexedProduct::seq);
    }

    private static String card(IndexedProduct product) {
        return product.group() == null ? product.sku() : product.group();
    }

    private IndexedProduct product(long seq, String group) {
        String title = List.of("", "blue mug", "blue mug 2", "杯 👟").get(random.nextInt(4));
        return new IndexedProduct(
                seq, title, "", "sku-" + seq, null, random.nextInt(20), group, List.of(), true, false, false, 0);
    }
}
