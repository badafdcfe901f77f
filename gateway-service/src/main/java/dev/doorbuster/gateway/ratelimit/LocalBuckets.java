package dev.doorbuster.gateway.ratelimit;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;

/**
 * This gateway's own buckets, which decide every request.
 *
 * <p>They are a fixed table of numbers, not a cache: in a rush nearly every key is new, and the garbage collector would
 * have to copy each entry. A key can be in one of eight neighbouring slots. A new key replaces the neighbour with the
 * least debt, so the clients that need limiting stay.
 */
final class LocalBuckets {
    /** 4.5 MB. */
    private static final int SLOTS = 1 << 18;

    private static final int NEIGHBOURS = 8;
    /** A client's first two requests are not reported to Redis. Most buyers send only an entry and a purchase. */
    private static final int UNREPORTED_GRANTS = 2;
    /** After a pause as long as this many requests, two go unreported again. That is at most a tenth of the rate. */
    private static final int PAUSE_IN_REQUESTS = 20;

    /** The hash has a random key, so that nobody can choose a name that shares or replaces the bucket of another. */
    private final HashFunction hash = Hashing.sipHash24(new SecureRandom().nextLong(), new SecureRandom().nextLong());

    private final long[] keys = new long[SLOTS];
    private final long[] fullAtMicros = new long[SLOTS];
    private final byte[] grantsSincePause = new byte[SLOTS];

    /** @param reportMicros what the other gateways should now be told of */
    record Taken(Allowance allowance, long reportMicros) {}

    /** Charges one request to the bucket, unless it is refused. */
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

    /** Raises the bucket's debt to its total over all gateways. */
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
        int leastDebt = first;
        for (int slot = first; slot < first + NEIGHBOURS; slot++) {
            if (keys[slot] == key) {
                return slot;
            }
            // Slots fill in order and are never freed, so the key is not further on.
            if (keys[slot] == 0) {
                leastDebt = slot;
                break;
            }
            leastDebt = fullAtMicros[slot] < fullAtMicros[leastDebt] ? slot : leastDebt;
        }
        keys[leastDebt] = key;
        fullAtMicros[leastDebt] = nowMicros;
        grantsSincePause[leastDebt] = 0;
        return leastDebt;
    }
}
