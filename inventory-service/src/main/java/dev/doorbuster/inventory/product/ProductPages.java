package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.inventory.product.ProductList.Variant;
import dev.doorbuster.inventory.search.Hit;
import dev.doorbuster.inventory.search.ProductQuery;
import dev.doorbuster.inventory.search.ProductSearch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Makes the pages of a list or a search. The search says which products a page has, and all that is shown comes from MySQL.
 * A transaction keeps one connection for all of a page's queries, so no request holds half a page while it waits for one.
 */
@Component
record ProductPages(
        ProductSearch search, ProductList rows, StockBatches stock, Transactions transactions, ShopSettings shop) {

    Page<ProductView> page(Map<String, String> parameters, boolean forAdmin) {
        ProductQuery query = new ProductQuery(parameters, forAdmin);
        PageQuery plain = query.plain();
        if (plain != null) {
            return transactions.call(() -> views(rows.page(plain, !forAdmin), Map.of(), forAdmin));
        }
        Page<Hit> hits = search.find(query);
        if (hits.items().isEmpty()) {
            return new Page<>(List.of(), null);
        }
        return transactions.call(() -> views(rows.page(hits, !forAdmin), summaries(hits.items()), forAdmin));
    }

    private Page<ProductView> views(Page<Product> page, Map<Long, VariantSummary> summaries, boolean forAdmin) {
        Map<String, Stock> counts = stock.find(page.map(Product::sku).items());
        return page.map(product ->
                ProductView.of(product, shop, counts.get(product.sku()), forAdmin, summaries.get(product.seq())));
    }

    /** Returns the summary of each group, by the product that stands for it. */
    private Map<Long, VariantSummary> summaries(List<Hit> hits) {
        Map<Long, Hit.Variants> groups = new HashMap<>();
        for (Hit hit : hits) {
            if (hit.variants() != null) {
                groups.put(hit.seq(), hit.variants());
            }
        }
        if (groups.isEmpty()) {
            return Map.of();
        }
        Map<Long, Variant> variants = rows.variants(
                groups.values().stream().flatMap(group -> group.seqs().stream()).toList());
        Map<Long, VariantSummary> summaries = new HashMap<>();
        groups.forEach((seq, group) -> summaries.put(seq, VariantSummary.of(group, variants)));
        return summaries;
    }
}
