package dev.doorbuster.cart.catalogue;

import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.common.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Listings by SKU, as fresh as their purpose needs. A SKU that is no product raises a 404. */
@Component
public class Catalogue {
    private final Products products;
    private final Shelf shelf;
    private final LookUps lookUps;

    Catalogue(Products products, Shelf shelf, LookUps lookUps) {
        this.products = products;
        this.shelf = shelf;
        this.lookUps = lookUps;
    }

    /** Cached, and as last seen if MySQL does not answer. Never to be charged. */
    public Map<String, Listing> forDisplay(List<String> skus) {
        Map<String, Listing> listings = new HashMap<>();
        Map<String, Long> available = shelf.cached(skus);
        products.cached(skus)
                .forEach((sku, product) ->
                        product.ifPresent(basics -> listings.put(sku, new Listing(basics, available.get(sku)))));
        if (listings.size() < skus.size()) {
            // Also where a stale entry denies the product: what is in a cart exists.
            products.fallback(skus.stream()
                            .filter(sku -> !listings.containsKey(sku))
                            .toList())
                    .forEach((sku, basics) -> listings.put(sku, new Listing(basics, null)));
        }
        return listings;
    }

    /** With a fresh count, unless the cached one would fill any line. */
    public Listing forAdding(String sku) {
        List<String> skus = List.of(sku);
        Optional<Basics> product = products.cached(skus).get(sku);
        if (product == null) {
            return new Listing(
                    existing(Optional.ofNullable(products.fallback(skus).get(sku))), null);
        }
        Basics basics = existing(product);
        Long cached = shelf.ifCached(sku);
        return new Listing(
                basics,
                cached != null && cached >= Item.MAX_QUANTITY
                        ? cached
                        : lookUps.attempt(() -> shelf.fresh(skus))
                                .orElse(Map.of())
                                .get(sku));
    }

    /** From MySQL, with no cache and no fallback. */
    public Map<String, Listing> forCharging(List<String> skus) {
        Map<String, Optional<Basics>> fresh = products.fresh(skus);
        Map<String, Long> available = shelf.fresh(skus);
        return skus.stream()
                .collect(Collectors.toMap(
                        sku -> sku,
                        sku -> new Listing(
                                existing(fresh.getOrDefault(sku, Optional.empty())), available.getOrDefault(sku, 0L))));
    }

    public void stockChanged(List<String> skus) {
        shelf.forget(skus);
    }

    private static Basics existing(Optional<Basics> product) {
        return product.orElseThrow(() -> Problem.notFound("product").raise());
    }
}
