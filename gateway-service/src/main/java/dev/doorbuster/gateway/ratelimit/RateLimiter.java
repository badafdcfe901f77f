package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.gateway.background.DelayedTasks;
import dev.doorbuster.gateway.limits.LiveBlocklist;
import dev.doorbuster.gateway.limits.LiveLimits;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.stereotype.Component;

/** Says which buckets a request counts against, and charges them. */
@Component
public class RateLimiter {
    private final LiveLimits limits;
    private final ClientAddress addresses;
    private final LocalBuckets local = new LocalBuckets();
    private final RefusedAddresses refused = new RefusedAddresses();
    private final SharedBuckets shared;
    private final LiveBlocklist blocklist;

    RateLimiter(
            LiveLimits limits,
            ClientAddress addresses,
            ReactiveStringRedisTemplate redis,
            LiveBlocklist blocklist,
            DelayedTasks tasks) {
        this.limits = limits;
        this.addresses = addresses;
        this.blocklist = blocklist;
        this.shared = new SharedBuckets(redis, local, tasks);
    }

    /** Charges the buyer first, so that one who floods does not use up the limit of an address that others share. */
    public Allowance attempt(Caller buyer, @Nullable InetSocketAddress peer, List<String> forwardedFor) {
        Allowance own =
                take(new Bucket("attemptsPerUser", buyer.id(), limits.now().attemptsPerUser()));
        return own.refused() ? own : own.tighter(byAddress(peer, forwardedFor));
    }

    /** Does not charge the address: a winner behind a busy shared address must still be able to poll and pay. */
    public Allowance signedIn(Caller caller) {
        return take(
                caller.admin() || caller.viewer()
                        ? new Bucket("perAdmin", caller.id(), limits.now().perAdmin())
                        : new Bucket("callsPerUser", caller.id(), limits.now().callsPerUser()));
    }

    public Allowance byAddress(@Nullable InetSocketAddress peer, List<String> forwardedFor) {
        InetAddress client = addresses.of(Objects.requireNonNull(peer).getAddress(), forwardedFor);
        Allowance allowance = take(new Bucket("perAddress", ClientAddress.key(client), limits.rateFor(client)));
        if (allowance.refused()) {
            refused.count(client);
        }
        return allowance;
    }

    /** Pictures have the address's rate, but a bucket of their own, so that a page of thumbnails holds up no purchase. */
    public Allowance forPicture(@Nullable InetSocketAddress peer, List<String> forwardedFor) {
        InetAddress client = addresses.of(Objects.requireNonNull(peer).getAddress(), forwardedFor);
        return take(new Bucket("perAddress", "pictures:" + ClientAddress.key(client), limits.rateFor(client)));
    }

    public boolean blocks(Caller buyer, @Nullable InetSocketAddress peer, List<String> forwardedFor) {
        return blocklist.blocks(
                buyer.id(), () -> addresses.of(Objects.requireNonNull(peer).getAddress(), forwardedFor));
    }

    private Allowance take(Bucket bucket) {
        LocalBuckets.Taken taken = local.take(bucket, System.nanoTime() / 1000);
        if (taken.reportMicros() > 0) {
            shared.granted(bucket, taken.reportMicros());
            if (taken.allowance().runningLow()) {
                shared.report();
            }
        }
        return taken.allowance();
    }
}
