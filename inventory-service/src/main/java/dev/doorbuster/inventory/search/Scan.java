package dev.doorbuster.inventory.search;

import dev.doorbuster.common.web.Page;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers one query by looking at every product of an index. It sorts only the few that can still reach the page. */
final class Scan {
    /** MySQL is asked for the stock of a page's variants. So a page ends early once its groups have this many. */
    private static final int MOST_VARIANTS = 2_000;

    private final ProductQuery query;
    private final List<Entry> best = new ArrayList<>();
    private final Map<String, Entry> groups = new HashMap<>();
    private final List<IndexedProduct> variants = new ArrayList<>();
    /** Nothing behind this can reach the page any more. */
    private @Nullable Position bar;

    /** A product, or a group. A group takes the place of its cheapest, oldest or alphabetically first matching product. */
    private static final class Entry {
        final IndexedProduct product;
        Position position;

        Entry(IndexedProduct product, Position position) {
            this.product = product;
            this.position = position;
        }
    }

    private Scan(ProductQuery query) {
        this.query = query;
    }

    static Page<Hit> of(ProductIndex index, ProductQuery query) {
        Scan scan = new Scan(query);
        for (IndexedProduct product : index.products()) {
            if (query.matches(product)) {
                scan.add(product);
            }
        }
        return scan.page();
    }

    private void add(IndexedProduct product) {
        Position position = query.sort.of(product, query.words);
        if (!query.grouped || product.group() == null) {
            offer(product, position);
            return;
        }
        variants.add(product);
        Entry group = groups.get(product.group());
        if (group == null) {
            groups.put(product.group(), new Entry(product, position));
        } else if (position.compareTo(group.position) < 0) {
            group.position = position;
        }
    }

    private void offer(IndexedProduct product, Position position) {
        if ((query.after == null || query.sort.compare(position, query.after) > 0)
                && (bar == null || query.sort.compare(position, bar) < 0)) {
            best.add(new Entry(product, position));
            if (best.size() > 2 * query.limit + 100) {
                dropTheRest();
            }
        }
    }

    /** Keeps one more than the limit, which shows whether another page follows. */
    private void dropTheRest() {
        best.sort((a, b) -> query.sort.compare(a.position, b.position));
        if (best.size() > query.limit) {
            best.subList(query.limit + 1, best.size()).clear();
            bar = best.get(query.limit).position;
        }
    }

    private Page<Hit> page() {
        groups.values().forEach(group -> offer(group.product, group.position));
        dropTheRest();
        Map<String, List<IndexedProduct>> members = membersOfTheBest();
        List<Hit> hits = new ArrayList<>();
        int variantCount = 0;
        for (Entry entry : best) {
            if (hits.size() == query.limit || variantCount >= MOST_VARIANTS) {
                return new Page<>(hits, hits.get(hits.size() - 1).cursor());
            }
            String cursor = entry.position.cursor(query.sort);
            if (query.grouped && entry.product.group() != null) {
                List<IndexedProduct> group = Objects.requireNonNull(members.get(entry.product.group()));
                hits.add(hitOf(group, cursor));
                variantCount += group.size();
            } else {
                hits.add(new Hit(entry.product.seq(), null, cursor));
            }
        }
        return new Page<>(hits, null);
    }

    private Map<String, List<IndexedProduct>> membersOfTheBest() {
        Map<String, List<IndexedProduct>> members = new HashMap<>();
        for (Entry entry : best) {
            if (entry.product.group() != null) {
                members.put(entry.product.group(), new ArrayList<>());
            }
        }
        for (IndexedProduct variant : variants) {
            List<IndexedProduct> group = members.get(variant.group());
            if (group != null) {
                group.add(variant);
            }
        }
        return members;
    }

    /** A group is shown by its product with the most merit. Of equals, the cheapest and then the oldest is taken. */
    private Hit hitOf(List<IndexedProduct> newestFirst, String cursor) {
        IndexedProduct shown = newestFirst.get(0);
        long lowest = Long.MAX_VALUE;
        long highest = 0;
        for (IndexedProduct product : newestFirst) {
            lowest = Math.min(lowest, product.price());
            highest = Math.max(highest, product.price());
            int better = merit(product) - merit(shown);
            if (better > 0 || (better == 0 && product.price() <= shown.price())) {
                shown = product;
            }
        }
        List<Long> seqs = newestFirst.stream()
                .limit(MOST_VARIANTS)
                .map(IndexedProduct::seq)
                .toList();
        return new Hit(shown.seq(), new Hit.Variants(newestFirst.size(), lowest, highest, seqs), cursor);
    }

    /** An exact SKU counts most, then being sold outside sales, and then a picture. */
    private int merit(IndexedProduct product) {
        return (query.words.isSkuOf(product) ? 4 : 0) + (product.saleOnly() ? 0 : 2) + (product.hasPicture() ? 1 : 0);
    }
}
