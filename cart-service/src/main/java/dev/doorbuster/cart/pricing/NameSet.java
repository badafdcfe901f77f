package dev.doorbuster.cart.pricing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.request.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A promotion's SKUs or categories, each kept as 64 bits of its SHA-256. A shop may name ten million SKUs, which take
 * 1 GB as strings and 80 MB like this. Even then, the chance that a SKU is mistaken for one of them is below 10^-12.
 */
final class NameSet {
    private final long[] sortedHashes;

    NameSet(@Nullable List<String> names) {
        sortedHashes = names == null
                ? new long[0]
                : names.stream().mapToLong(NameSet::hash).sorted().toArray();
    }

    static long hash(String name) {
        return ByteBuffer.wrap(Sha256.digest().digest(name.getBytes(UTF_8))).getLong();
    }

    boolean isEmpty() {
        return sortedHashes.length == 0;
    }

    boolean contains(long hash) {
        return Arrays.binarySearch(sortedHashes, hash) >= 0;
    }
}
