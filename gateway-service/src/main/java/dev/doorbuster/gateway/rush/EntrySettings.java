package dev.doorbuster.gateway.rush;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.doorbuster.common.attempt.PurchaseUrls;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Without the seckill service's secret, the gateway asks that service for every entry. */
@ConfigurationProperties("doorbuster")
record EntrySettings(@DefaultValue("") String entrySecret) {
    @Nullable
    PurchaseUrls purchaseUrls() {
        if (entrySecret.isEmpty()) {
            return null;
        }
        HashFunction hmac = Hashing.hmacSha256(entrySecret.getBytes(UTF_8));
        return new PurchaseUrls(text -> hmac.hashString(text, UTF_8).asBytes());
    }
}
