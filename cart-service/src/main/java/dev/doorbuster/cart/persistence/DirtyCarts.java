package dev.doorbuster.cart.persistence;

import static dev.doorbuster.common.gate.GateScripts.resource;
import static dev.doorbuster.common.gate.GateScripts.returningList;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.common.cart.Shard;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** The dirty carts: those whose latest version is in Redis and not yet in MySQL. */
@Component
record DirtyCarts(StringRedisTemplate redis, CartHashes hashes, Clock clock) {
    /** A cart that was taken and not stored, because of a crash or a lost message, can be taken again after this. */
    static final Duration LEASE = Duration.ofSeconds(5);

    private static final RedisScript<List<String>> TAKE = returningList(resource("cart/lease.lua"));
    private static final RedisScript<List<String>> CLEAN = returningList(resource("cart/clean.lua"));

    /** Returns each cart as it is now. They stay dirty until {@link #markStored}. */
    List<Cart> take(Shard shard, int most) {
        long nowMs = clock.millis();
        List<String> owners =
                redis.execute(TAKE, List.of(shard.dirty()), "" + nowMs, "" + (nowMs + LEASE.toMillis()), "" + most);
        List<Optional<Cart>> found = hashes.findAll(owners);
        // For a cart that Redis has lost we return version 0. MySQL ignores that, and the cart leaves the dirty set.
        return IntStream.range(0, owners.size())
                .mapToObj(i -> found.get(i).orElse(Cart.empty(owners.get(i))))
                .toList();
    }

    void markStored(List<Cart> carts) {
        carts.stream()
                .collect(Collectors.groupingBy(cart -> Shard.of(cart.owner())))
                .forEach((shard, ofShard) -> {
                    List<String> keys = new ArrayList<>(List.of(shard.dirty()));
                    List<String> args = new ArrayList<>(List.of("" + CartHashes.CLEAN_LIFE.toMillis()));
                    for (Cart cart : ofShard) {
                        keys.add(shard.cart(cart.owner()));
                        Collections.addAll(args, cart.owner(), "" + cart.version());
                    }
                    redis.execute(CLEAN, keys, args.toArray());
                });
    }
}
