package dev.doorbuster.cart.catalogue;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.StockTable;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineStatsCounter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Available units by SKU. Counts that carts have shown are read again before they expire, so that reads seldom wait. */
@Component
class StockCache {
    private static final Duration LIFE = Duration.ofMillis(1500);
    private static final int MAX_CACHED = 20_000;
    private static final int SKUS_PER_QUERY = 1000;

    private final AsyncCache<String, Long> units;
    private final Set<String> shown = ConcurrentHashMap.newKeySet();
    private final StockTable stock;
    private final LookUps lookUps;
    private final SaleJobs refresh;

    StockCache(StockTable stock, LookUps lookUps, JobThreads threads, MeterRegistry metrics) {
        this.stock = stock;
        this.lookUps = lookUps;
        this.refresh = threads.create(StockCache.class, 1, 500);
        this.units = Caffeine.newBuilder()
                .maximumSize(MAX_CACHED)
                .expireAfterWrite(LIFE)
                .executor(Runnable::run)
                .recordStats(() -> new CaffeineStatsCounter(metrics, "stock"))
                .buildAsync();
    }

    /** A SKU is left out if MySQL did not answer in time. */
    Map<String, Long> cached(List<String> skus) {
        for (String sku : skus) {
            if (!shown.contains(sku) && shown.size() < MAX_CACHED) {
                shown.add(sku);
                refresh.submit(this::refreshShown);
            }
        }
        return units.getAll(
                        skus,
                        missing -> lookUps.attempt(() -> read(List.copyOf(missing)))
                                .orElse(Map.of()))
                .join();
    }

    @Nullable
    Long ifCached(String sku) {
        return units.synchronous().getIfPresent(sku);
    }

    Map<String, Long> fresh(List<String> skus) {
        Map<String, Long> read = read(skus);
        units.synchronous().putAll(read);
        return read;
    }

    void forget(List<String> skus) {
        units.synchronous().invalidateAll(skus);
    }

    private void refreshShown() {
        List<String> all = List.copyOf(shown);
        shown.clear();
        for (int from = 0; from < all.size(); from += SKUS_PER_QUERY) {
            List<String> skus = all.subList(from, Math.min(all.size(), from + SKUS_PER_QUERY));
            if (lookUps.attempt(() -> fresh(skus)).isEmpty()) {
                return;
            }
        }
    }

    private Map<String, Long> read(List<String> skus) {
        return stock.select(new QueryWrapper<Stock>().in("sku", skus)).stream()
                .collect(Collectors.toMap(Stock::sku, Stock::available));
    }
}
