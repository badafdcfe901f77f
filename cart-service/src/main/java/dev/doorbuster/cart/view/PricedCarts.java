package dev.doorbuster.cart.view;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.catalogue.ListSizes;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.cache.CaffeineStatsCounter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Caches prices under everything that they depend on, so no entry can be out of date. */
@Component
class PricedCarts {
    private static final int MAX_BYTES = 72 << 20;

    private record Key(Rules rules, List<Line> lines, Coupons coupons, Map<String, Integer> usesOfBuyer) {}

    private final Cache<Key, Priced> results;
    private final Timer pricing;
    private volatile @Nullable Rules latest;

    PricedCarts(MeterRegistry metrics) {
        this.pricing = metrics.timer("doorbuster.cart.pricing");
        this.results = Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES)
                .weigher(PricedCarts::bytes)
                .executor(Runnable::run)
                .recordStats(() -> new CaffeineStatsCounter(metrics, "prices"))
                .build();
    }

    Priced price(Rules rules, List<Line> lines, Coupons coupons, Map<String, Integer> usesOfBuyer) {
        if (!rules.equals(latest)) {
            // The old entries would keep replaced promotions in memory.
            latest = rules;
            results.invalidateAll();
            // The promotions share the heap with this cache. With 10,000 of them, it gets about 10 MiB.
            results.policy().eviction().orElseThrow().setMaximum(MAX_BYTES - 6_500L * Math.min(rules.size(), 10_000));
        }
        return results.get(
                new Key(rules, lines, coupons, usesOfBuyer),
                missing -> pricing.record(() -> rules.price(lines, coupons, usesOfBuyer, null)));
    }

    private static int bytes(Key key, Priced priced) {
        int bytes = 480
                + 150
                        * (key.coupons().codes().size()
                                + key.coupons().singleUse().size()
                                + key.usesOfBuyer().size())
                + 40 * (priced.promotions().size() + priced.notApplied().size());
        for (Line line : key.lines()) {
            bytes += 148
                    + line.sku().length()
                    + (line.category() == null ? 0 : 2 * line.category().length())
                    + ListSizes.heapBytes(line.moreCategories());
        }
        return bytes;
    }
}
