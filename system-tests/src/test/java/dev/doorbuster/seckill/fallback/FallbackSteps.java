package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation run the heartbeat, the rescue of claims and the selling from the ledger, whose classes are package-private. */
public record FallbackSteps(BeanFactory beans) {
    /** As when the service starts. The rescue is created now, so that it also runs when the service stops. */
    public void start() {
        beans.getBean(RescueClaims.class);
        beans.getBean(Heartbeat.class).afterSingletonsInstantiated();
    }

    public void beat() {
        beans.getBean(Heartbeat.class).beat();
    }

    public void rescue() {
        beans.getBean(RescueClaims.class).check();
    }

    public List<Claim> remembered(String saleId) {
        return beans.getBean(RememberedClaims.class).oldest(saleId, Integer.MAX_VALUE);
    }

    public List<Verdict> askLedger(String saleId, List<Ask> asks, long nowMs) {
        return beans.getBean(SellFromLedger.class).ask(saleId, asks, nowMs);
    }
}
