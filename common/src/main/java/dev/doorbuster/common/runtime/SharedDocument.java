package dev.doorbuster.common.runtime;

import dev.doorbuster.common.request.StrictJson;
import java.util.function.Function;
import org.springframework.data.redis.core.StringRedisTemplate;

/**
 * A JSON document that every instance follows. Redis has the shared copy; an instance keeps its own while Redis is
 * away, and puts it back if Redis has lost it.
 */
public final class SharedDocument<T> {
    private static final String EMPTY = "{}";

    private record Copy<T>(String json, T value) {}

    private final StringRedisTemplate redis;
    private final String key;
    private final Function<String, T> read;
    private volatile Copy<T> copy;

    /** {@code read} should be lenient, so that it can read what a newer instance has stored. */
    public SharedDocument(StringRedisTemplate redis, String key, Function<String, T> read) {
        this.redis = redis;
        this.key = key;
        this.read = read;
        this.copy = new Copy<>(EMPTY, read.apply(EMPTY));
    }

    public T now() {
        return copy.value();
    }

    public synchronized T replace(Object document) {
        String json = StrictJson.MAPPER.writeValueAsString(document);
        Copy<T> next = new Copy<>(json, read.apply(json));
        redis.opsForValue().set(key, json);
        copy = next;
        return next.value();
    }

    /** Takes over a change from Redis. The owner of the document calls this at least twice a second. */
    public synchronized void follow() {
        String stored = redis.opsForValue().get(key);
        if (stored == null) {
            if (!copy.json().equals(EMPTY)) {
                redis.opsForValue().setIfAbsent(key, copy.json());
            }
        } else if (!stored.equals(copy.json())) {
            copy = new Copy<>(stored, read.apply(stored));
        }
    }
}
