package dev.doorbuster.cart.catalogue;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.common.problem.FaultLog;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineStatsCounter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/** The products that all instances share. While Redis is away, every product counts as not cached. */
@Component
class RedisProductCache {
    /** How long a product stays out of date if Redis was away when it changed. */
    private static final Duration LIFE = Duration.ofSeconds(30);

    private final FaultLog faults = new FaultLog(RedisProductCache.class);
    private final StringRedisTemplate redis;
    private final CaffeineStatsCounter stats;

    RedisProductCache(StringRedisTemplate redis, MeterRegistry metrics) {
        this.redis = redis;
        this.stats = new CaffeineStatsCounter(metrics, "products_in_redis");
    }

    Map<String, Optional<Basics>> find(List<String> skus) {
        Map<String, Optional<Basics>> found = new HashMap<>();
        ifPossible(() -> {
            List<@Nullable String> copies = redis.opsForValue()
                    .multiGet(skus.stream().map(ProductCopies::key).toList());
            for (int i = 0; i < skus.size(); i++) {
                String json = copies.get(i);
                try {
                    if (json != null) {
                        found.put(skus.get(i), json.isEmpty() ? Optional.empty() : Optional.of(parse(json)));
                    }
                } catch (RuntimeException e) {
                    faults.warn("The cached copy of product " + skus.get(i) + " is unreadable and is replaced", e);
                }
            }
        });
        stats.recordHits(found.size());
        stats.recordMisses(skus.size() - found.size());
        return found;
    }

    void putAll(Map<String, Optional<Basics>> products) {
        ifPossible(() -> products.forEach((sku, product) -> redis.opsForValue()
                .set(
                        ProductCopies.key(sku),
                        product.map(JsonMapper.shared()::writeValueAsString).orElse(""),
                        LIFE)));
    }

    void withdraw(String sku) {
        ifPossible(() -> ProductCopies.withdraw(redis, sku));
    }

    private static Basics parse(String json) {
        Basics product = JsonMapper.shared().readValue(json, Basics.class);
        Assert.state(product.sku() != null && product.title() != null, "sku or title is missing");
        return product;
    }

    private void ifPossible(Runnable commands) {
        try {
            commands.run();
        } catch (DataAccessException e) {
            faults.warn("Products are not cached in Redis", e);
        }
    }
}
