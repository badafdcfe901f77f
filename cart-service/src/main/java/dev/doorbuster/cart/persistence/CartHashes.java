package dev.doorbuster.cart.persistence;

import static dev.doorbuster.common.gate.GateScripts.resource;
import static dev.doorbuster.common.gate.GateScripts.returningList;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.common.cart.Shard;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Outage;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.async.RedisHashAsyncCommands;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Carts in Redis. */
@Component
public class CartHashes {
    static final Duration CLEAN_LIFE = Duration.ofHours(1);
    private static final Duration GUEST_LIFE = Duration.ofDays(7);
    /** For a guest's cart in a merge. The account's cart remembers the merge for longer, so no repeat adds it twice. */
    private static final Duration FROZEN_LIFE = Duration.ofHours(24);

    private static final RedisScript<String> WRITE = RedisScript.of(resource("cart/write.lua"), String.class);
    private static final RedisScript<Boolean> DISCARD = RedisScript.of(resource("cart/discard.lua"), Boolean.class);
    private static final RedisScript<List<Long>> VERSIONS = returningList(resource("cart/versions.lua"));
    private static final Logger log = LoggerFactory.getLogger(CartHashes.class);

    private final StringRedisTemplate redis;
    private final CartLimits limits;
    private final Clock clock;

    CartHashes(StringRedisTemplate redis, CartLimits limits, Clock clock) {
        this.redis = redis;
        this.limits = limits;
        this.clock = clock;
    }

    /** By owner; 0 for a cart that is not in Redis. */
    public Map<String, Long> versions(Collection<String> owners) {
        Map<String, Long> versions = new HashMap<>();
        owners.stream().collect(Collectors.groupingBy(Shard::of)).forEach((shard, ofShard) -> {
            List<Long> found =
                    redis.execute(VERSIONS, ofShard.stream().map(shard::cart).toList());
            for (int i = 0; i < found.size(); i++) {
                versions.put(ofShard.get(i), found.get(i));
            }
        });
        return versions;
    }

    /** Sends all commands before it waits for the first answer. */
    @SuppressWarnings("unchecked")
    public List<Optional<Cart>> findAll(List<String> owners) {
        RedisCallback<List<Optional<Cart>>> readAll = connection -> {
            var commands = (RedisHashAsyncCommands<byte[], byte[]>) connection.getNativeConnection();
            var replies = owners.stream()
                    .map(owner -> commands.hgetall(Shard.of(owner).cart(owner).getBytes(UTF_8)))
                    .toList();
            return IntStream.range(0, owners.size())
                    .mapToObj(i -> toCart(owners.get(i), replies.get(i)))
                    .toList();
        };
        return Objects.requireNonNull(redis.execute(readAll));
    }

    Optional<Cart> find(String owner) {
        return findAll(List.of(owner)).get(0);
    }

    /** A cart that cannot be read is deleted, and is then loaded from MySQL like one that Redis has lost. */
    private Optional<Cart> toCart(String owner, RedisFuture<Map<byte[], byte[]>> reply) {
        Map<String, String> fields = new HashMap<>();
        try {
            LettuceFutures.awaitOrCancel(reply, 2, TimeUnit.SECONDS)
                    .forEach((field, value) -> fields.put(new String(field, UTF_8), new String(value, UTF_8)));
            return CartFields.toCart(owner, fields);
        } catch (RuntimeException e) {
            if (Outage.is(e) && !String.valueOf(e.getMessage()).startsWith("WRONGTYPE")) {
                throw e;
            }
            String key = Shard.of(owner).cart(owner);
            if (redis.execute(DISCARD, List.of(key), fields.getOrDefault("version", ""))) {
                log.error("The cart {} was unreadable and has been deleted from Redis", key, e);
            }
            return Optional.empty();
        }
    }

    /** Whether this change has been made already. Raises a 422 if its key was used for a different change. */
    boolean hasSeen(String owner, Once once) {
        List<@Nullable Double> times =
                redis.opsForZSet().score(Shard.of(owner).requests(owner), once.id(), once.id() + once.fingerprint());
        if (times.get(0) != null && times.get(1) == null) {
            throw Problem.idempotencyMismatch().raise();
        }
        return times.get(0) != null;
    }

    /** Returns false if the cart is there already. */
    boolean create(Cart cart, boolean dirty) {
        return write("", Map.of(), cart, dirty, null);
    }

    /** Returns false if the caller must try again, usually because the cart in Redis is no longer {@code before}. */
    boolean replace(Cart before, Cart after, @Nullable Once once) {
        boolean newGuest = Owner.isGuest(before.owner()) && before.version() == 0;
        return newGuest
                ? write("", Map.of(), after, true, once)
                : write(Long.toString(before.version()), CartFields.of(before), after, true, once);
    }

    private boolean write(String version, Map<String, String> old, Cart cart, boolean dirty, @Nullable Once once) {
        String owner = cart.owner();
        boolean guest = Owner.isGuest(owner);
        int most = guest ? limits.maxGuestCarts() : limits.maxDirtyCarts();
        List<String> args = new ArrayList<>(List.of(version, Long.toString(clock.millis()), owner));
        args.add(guest ? "GUEST" : dirty ? "DIRTY" : "CLEAN");
        args.add(
                Long.toString((cart.mergingInto() != null ? FROZEN_LIFE : guest ? GUEST_LIFE : CLEAN_LIFE).toMillis()));
        args.add(Integer.toString(most / Shard.COUNT));
        args.addAll(once == null ? List.of("", "") : List.of(once.id(), once.fingerprint()));
        Map<String, String> changes = CartFields.of(cart);
        old.forEach((field, value) -> {
            if (!changes.remove(field, value)) {
                changes.putIfAbsent(field, "");
            }
        });
        changes.forEach((field, value) -> Collections.addAll(args, field, value));

        Shard shard = Shard.of(owner);
        String result = redis.execute(
                WRITE,
                List.of(shard.cart(owner), shard.requests(owner), guest ? shard.guests() : shard.dirty()),
                args.toArray());
        if (result.equals("FULL")) {
            if (!guest) {
                throw Problem.overloaded("Too many carts are waiting to be stored.")
                        .raise();
            }
            dropOldestGuest(shard);
        }
        return result.equals("WRITTEN");
    }

    /** If we refused new guests instead, a flood of carts would shut out all guests for a week. */
    private void dropOldestGuest(Shard shard) {
        var oldest = redis.opsForZSet().popMin(shard.guests());
        if (oldest != null && oldest.getValue() != null) {
            redis.delete(List.of(shard.cart(oldest.getValue()), shard.requests(oldest.getValue())));
        }
    }
}
