package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Sale;
import org.springframework.stereotype.Component;

/**
 * Switching to MySQL's stock at once would sell the units of claims that are still on their way. So nothing is sold or
 * settled from the ledger until every instance has had time to store the claims that it remembers.
 */
@Component
public class Grace {
    private final HeartbeatTable heartbeats;
    private final RememberedClaims remembered;

    Grace(HeartbeatTable heartbeats, RememberedClaims remembered) {
        this.heartbeats = heartbeats;
        this.remembered = remembered;
    }

    /** Call this within the transaction that has locked the sale. */
    public boolean lasts(Sale locked, long nowMs) {
        boolean beating = heartbeats.lockAndCheckGrace(locked.id());
        return locked.mayHaveClaimsAt(nowMs) && (beating || remembered.anyOf(locked.id()));
    }
}
