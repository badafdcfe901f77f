package dev.doorbuster.common.outcome;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.request.Sha256;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a draw ranks its tickets, and whether that may be told yet. {@code step} is how far the draw has come. */
public record DrawRanking(
        String seed,
        String step,
        @Nullable String listHash,
        @Nullable String beacon) {
    /** In hex digits. */
    public static final int KEY_LENGTH = 32;

    /** Whether the seed may be shown. It may also if the sale was ended after the ranking, with no winners yet. */
    public boolean isPublic(Sale sale) {
        return step.equals("DRAWN") || (step.equals("RANKED") && sale.isOver());
    }

    /** Tickets are ranked by the hash of this prefix followed by the ticket. */
    public String prefix() {
        return seed + ":" + listHash + ":" + Objects.requireNonNullElse(beacon, "") + ":";
    }

    public String placeKey(String ticket) {
        return Sha256.of(prefix() + ticket).substring(0, KEY_LENGTH);
    }
}
