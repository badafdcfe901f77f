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
    private final ProductIndex index = indexAfterManyChanges();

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
    void aGroupWithTheExactSkuComesFirstAndOnlyOnce() {
        IndexedProduct typed = products.stream()
                .filter(product -> product.seq() < 30 && product.seq() > 9 && product.group() != null)
                .findFirst()
                .orElseThrow();

        List<Hit> hits = walk(Map.of("q", typed.sku(), "limit", "1", "grouped", "true"));

        assertThat(hits.get(0).seq()).isEqualTo(typed.seq());
        assertThat(hits)
                .map(hit -> card(products.get(SIZE - (int) hit.seq())))
                .containsExactlyInAnyOrderElementsOf(products.stream()
                        .filter(product -> product.sku().startsWith(typed.sku()))
                        .map(ScanTest::card)
                        .distinct()
                        .toList());
    }

    /** Half of the products start with other titles, prices and groups. Then all arrive in a random order. */
    private ProductIndex indexAfterManyChanges() {
        ProductIndex changing = ProductIndex.EMPTY.with(LongStream.rangeClosed(1, SIZE / 2)
                .mapToObj(i -> product(2 * i, "group " + i % 500))
                .toList());
        List<IndexedProduct> shuffled = new ArrayList<>(products);
        Collections.shuffle(shuffled, random);
        for (int from = 0; from < SIZE; from += 100) {
            changing = changing.with(shuffled.subList(from, from + 100));
        }
        return changing;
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
