package dev.doorbuster.cart.catalogue;

import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.common.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Products with their available units. Showing, adding and charging each need them fresher than the one before. */
@Component
public class Catalogue {
    private final ProductCache products;
    private final StockCache stock;
    private final LookUps lookUps;

    Catalogue(ProductCache products, StockCache stock, LookUps lookUps) {
        this.products = products;
        this.stock = stock;
        this.lookUps = lookUps;
    }

    /** From the caches, or as last seen if MySQL does not answer. These prices must never be charged. */
    public Map<String, Listing> forDisplay(List<String> skus) {
        Map<String, Listing> listings = new HashMap<>();
        Map<String, Long> available = stock.cached(skus);
        products.cached(skus)
                .forEach((sku, product) ->
                        product.ifPresent(summary -> listings.put(sku, new Listing(summary, available.get(sku)))));
        if (listings.size() < skus.size()) {
            // This includes SKUs that the cache says are no product, since that entry may be out of date.
            List<String> rest =
                    skus.stream().filter(sku -> !listings.containsKey(sku)).toList();
            Map<String, Basics> lastSeen = products.lastSeen(rest);
            rest.forEach(sku -> listings.put(sku, new Listing(lastSeen.getOrDefault(sku, Basics.missing(sku)), null)));
        }
        return listings;
    }

    /** Counts the stock anew, unless the cached count is enough for any line. Raises a 404 for an unknown SKU. */
    public Listing forAdding(String sku) {
        List<String> skus = List.of(sku);
        Optional<Basics> cached = products.cached(skus).get(sku);
        Basics product = cached == null ? products.lastSeen(skus).get(sku) : cached.orElse(null);
        if (product == null) {
            throw Problem.notFound("product").raise();
        }
        if (cached == null) {
            return new Listing(product, null);
        }
        Long available = stock.ifCached(sku);
        if (available == null || available < Item.MAX_QUANTITY) {
            available =
                    lookUps.attempt(() -> stock.fresh(skus)).orElse(Map.of()).get(sku);
        }
        return new Listing(product, available);
    }

    /** From MySQL, with no cache and no fallback. */
    public Map<String, Listing> forCharging(List<String> skus) {
        Map<String, Long> available = stock.fresh(skus);
        Map<String, Listing> listings = new HashMap<>();
        products.fresh(skus)
                .forEach((sku, product) -> listings.put(
                        sku, new Listing(product.orElse(Basics.missing(sku)), available.getOrDefault(sku, 0L))));
        return listings;
    }

    public void stockChanged(List<String> skus) {
        stock.forget(skus);
    }
}
