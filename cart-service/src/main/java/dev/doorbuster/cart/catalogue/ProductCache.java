package dev.doorbuster.cart.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.catalogue.ListSizes;
import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.common.jobs.Broadcasts;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.ProductTable;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineStatsCounter;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Looks for a product in memory, then in Redis, then in MySQL. An empty value means that a SKU is no product. */
@Component
class ProductCache {
    /** For each of the two caches: about 20,000 ordinary products, or 700 with the longest texts and 32 categories. */
    private static final int MAX_BYTES = 12 << 20;
    /** How long a product stays out of date if the broadcast of its change is lost. */
    private static final Duration LIFE = Duration.ofSeconds(10);

    /** Only an asynchronous cache makes concurrent bulk reads share one load. The first caller's thread does it. */
    private final AsyncCache<String, Optional<Basics>> local;

    private final Cache<String, Basics> lastSeen = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((String sku, Basics product) -> bytes(product))
            .executor(Runnable::run)
            .build();
    private final RedisProductCache shared;
    private final ProductTable table;
    private final LookUps lookUps;

    ProductCache(
            RedisProductCache shared,
            ProductTable table,
            LookUps lookUps,
            Broadcasts broadcasts,
            MeterRegistry metrics) {
        this.shared = shared;
        this.table = table;
        this.lookUps = lookUps;
        this.local = Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES)
                .weigher((String sku, Optional<Basics> product) -> bytes(product.orElse(Basics.missing(sku))))
                .expireAfterWrite(LIFE)
                .executor(Runnable::run)
                .recordStats(() -> new CaffeineStatsCounter(metrics, "products"))
                .buildAsync();
        broadcasts.listen(
                ProductCopies.CHANNEL,
                (skus, pattern) ->
                        local.synchronous().invalidateAll(ProductCopies.skusIn(new String(skus.getBody(), UTF_8))));
    }

    /** A SKU is left out if MySQL was needed and did not answer in time. */
    Map<String, Optional<Basics>> cached(List<String> skus) {
        return local.getAll(skus, missing -> load(List.copyOf(missing))).join();
    }

    /** The products as this instance last saw them. For one that it has not seen, it waits for MySQL. */
    Map<String, Basics> lastSeen(List<String> skus) {
        return lastSeen.getAll(skus, this::select);
    }

    /** Reads from MySQL, and deletes each cached copy that turns out to be wrong. */
    Map<String, Optional<Basics>> fresh(List<String> skus) {
        Map<String, Optional<Basics>> products = read(skus);
        local.synchronous().getAllPresent(skus).forEach((sku, copy) -> {
            if (!copy.equals(products.get(sku))) {
                shared.withdraw(sku);
                local.synchronous().invalidate(sku);
            }
        });
        return products;
    }

    private Map<String, Optional<Basics>> load(List<String> skus) {
        Map<String, Optional<Basics>> found = shared.find(skus);
        List<String> missing =
                skus.stream().filter(sku -> !found.containsKey(sku)).toList();
        if (!missing.isEmpty()) {
            Map<String, Optional<Basics>> read =
                    lookUps.attempt(() -> read(missing)).orElse(Map.of());
            shared.putAll(read);
            found.putAll(read);
        }
        found.forEach((sku, product) -> product.ifPresent(summary -> lastSeen.put(sku, summary)));
        return found;
    }

    private Map<String, Optional<Basics>> read(List<String> skus) {
        Map<String, Basics> found = select(skus);
        return skus.stream()
                .distinct()
                .collect(Collectors.toMap(sku -> sku, sku -> Optional.ofNullable(found.get(sku))));
    }

    private Map<String, Basics> select(Collection<? extends String> skus) {
        // A description can have 64 KB, and no cart shows it.
        var query = new QueryWrapper<Product>()
                .select(
                        "seq, sku, title, price, '' AS description, image_url, category, active, sale_only,"
                                + " merchant_sku, shipping_profile, per_buyer_limit, variant_group, variant_options, more_categories");
        return table.selectList(query.in("sku", skus)).stream().collect(Collectors.toMap(Product::sku, Basics::of));
    }

    private static int bytes(Basics product) {
        String texts = product.sku()
                + product.title()
                + product.imageUrl()
                + product.category()
                + product.merchantSku()
                + product.shippingProfile();
        return 460
                + 2 * texts.length()
                + ListSizes.heapBytes(product.options())
                + ListSizes.heapBytes(product.moreCategories());
    }
}
