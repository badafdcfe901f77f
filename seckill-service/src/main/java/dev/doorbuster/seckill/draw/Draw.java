package dev.doorbuster.seckill.draw;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.request.Sha256;
import dev.doorbuster.seckill.line.Place;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The seed is made with the sale, and only its hash is shown until the draw is over. */
public record Draw(
        String saleId,
        String seed,
        Step step,
        @Nullable String listHash,
        @Nullable String beacon) {

    /** A step commits together with its work, so after a crash one step is repeated, with the same result. */
    public enum Step {
        OPEN,
        /** No ticket is added any more. */
        CLOSED,
        /** The tickets' hash is known. A draw with a beacon waits here for its value. */
        LISTED,
        RANKED,
        /** The winners have their orders. */
        DRAWN
    }

    /** Whether the seed may be shown. It may also if the sale was ended after the ranking, with no winners yet. */
    public boolean isPublic(Sale sale) {
        return step == Step.DRAWN || (step == Step.RANKED && sale.isOver());
    }

    /** Tickets are ranked by the hash of this prefix followed by the ticket. */
    String rankPrefix() {
        return seed + ":" + listHash + ":" + Objects.requireNonNullElse(beacon, "") + ":";
    }

    public String placeKey(String ticket) {
        return Sha256.of(rankPrefix() + ticket).substring(0, Place.KEY_LENGTH);
    }
}
