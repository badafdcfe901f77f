package dev.doorbuster.common.ledger;

import dev.doorbuster.common.request.Ids;
import java.util.regex.Pattern;

/** What stands in for the id of a buyer whose personal data has been erased. */
public final class ErasedBuyers {
    private static final String PREFIX = "erased-";
    private static final Pattern ANONYMOUS = Pattern.compile(PREFIX + "[0-9a-f]{32}");

    private ErasedBuyers() {}

    /** For their orders and tickets. It is random, so nothing leads from it to the buyer. */
    public static String newAnonymousId() {
        return Ids.random(PREFIX);
    }

    public static boolean isAnonymous(String buyerId) {
        return ANONYMOUS.matcher(buyerId).matches();
    }

    /** The key of their row in the table {@code erasures}, which is kept for a few days. */
    public static String hash(String buyerId) {
        return Ids.hash(PREFIX, buyerId);
    }
}
