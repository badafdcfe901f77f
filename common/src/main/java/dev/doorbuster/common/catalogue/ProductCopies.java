package dev.doorbuster.common.catalogue;

import org.springframework.data.redis.core.StringRedisTemplate;

/** The inventory service withdraws a product's copies when it changes; the cart service fills and reads them. */
public final class ProductCopies {
    /** Carries the SKU of a changed product to every instance's own cache. */
    public static final String CHANNEL = "doorbuster:product-changed";

    private ProductCopies() {}

    public static String key(String sku) {
        return "doorbuster:product:" + sku;
    }

    public static void withdraw(StringRedisTemplate redis, String sku) {
        redis.delete(key(sku));
        redis.convertAndSend(CHANNEL, sku);
    }
}
