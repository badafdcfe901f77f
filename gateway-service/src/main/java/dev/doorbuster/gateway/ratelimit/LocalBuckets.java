package dev.doorbuster.gateway.ratelimit;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;

/**
 * The buckets that judge every request. They are all there is while Redis is away.
 *
 * <p>They are a fixed table of numbers. In a rush nearly every key is new, and a cache's entries would all live just
 * long enough to be copied by the garbage collector. A new key takes the place of the neighbour that owes least, so
 * those that need limiting stay.
 */
final class LocalBuckets {
    /** 4.5 MB. */
    private static final int SLOTS = 1 << 18;

    private static final int NEIGHBOURS = 8;
    /** An entry and a purchase. Most buyers never ask for more, and Redis need not hear of them. */
    private static final int UNREPORTED_GRANTS = 2;
    /** Those come again after a pause worth this many requests, so at most a tenth of the rate goes unreported. */
    private static final int PAUSE_IN_REQUESTS = 20;

    /** Keyed, so that nobody can choose a name that shares or displaces another's bucket. */
    private final HashFunction hash = Hashing.sipHash24(new SecureRandom().nextLong(), new SecureRandom().nextLong());

    private final long[] keys = new long[SLOTS];
    private final long[] fullAtMicros = new long[SLOTS];
    private final byte[] grantsSincePause = new byte[SLOTS];

    /** @param reportMicros what the other gateways should now be told of */
    record Taken(Allowance allowance, long reportMicros) {}

    /** A refusal costs nothing. */
    Taken take(Bucket bucket, long nowMicros) {
        long key = key(bucket);
        long cost = bucket.costMicros();
        synchronized (this) {
            int slot = slot(key, nowMicros);
            long debt = Math.max(0, fullAtMicros[slot] - nowMicros) + cost;
            Allowance allowance = new Allowance(bucket, debt);
            if (allowance.refused()) {
                return new Taken(allowance, 0);
            }
            int earlier = nowMicros - fullAtMicros[slot] >= PAUSE_IN_REQUESTS * cost ? 0 : grantsSincePause[slot];
            fullAtMicros[slot] = nowMicros + debt;
            if (earlier > UNREPORTED_GRANTS) {
                return new Taken(allowance, cost);
            }
            grantsSincePause[slot] = (byte) (earlier + 1);
            // The first report includes what is still owed for the grants before it.
            return new Taken(allowance, earlier < UNREPORTED_GRANTS ? 0 : debt);
        }
    }

    /** Takes on what the bucket owes over all gateways. */
    synchronized void owes(Bucket bucket, long debtMicros, long nowMicros) {
        int slot = slot(key(bucket), nowMicros);
        fullAtMicros[slot] = Math.max(fullAtMicros[slot], nowMicros + debtMicros);
        grantsSincePause[slot] = UNREPORTED_GRANTS + 1;
    }

    /** Never 0, which marks a free slot. */
    private long key(Bucket bucket) {
        return 1
                | hash.newHasher()
                        .putInt(bucket.limit().hashCode())
                        .putInt(bucket.rate().perSecond())
                        .putInt(bucket.rate().burst())
                        .putUnencodedChars(bucket.subject())
                        .hash()
                        .asLong();
    }

    private int slot(long key, long nowMicros) {
        int first = (int) (key >>> 32) & (SLOTS - NEIGHBOURS);
        int fullest = first;
        for (int slot = first; slot < first + NEIGHBOURS; slot++) {
            if (keys[slot] == key) {
                return slot;
            }
            // Slots fill in order and are never freed, so the key is not further on.
            if (keys[slot] == 0) {
                fullest = slot;
                break;
            }
            fullest = fullAtMicros[slot] < fullAtMicros[fullest] ? slot : fullest;
        }
        keys[fullest] = key;
        fullAtMicros[fullest] = nowMicros;
        grantsSincePause[fullest] = 0;
        return fullest;
    }
}
