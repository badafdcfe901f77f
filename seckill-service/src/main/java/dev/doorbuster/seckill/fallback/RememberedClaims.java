package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.ledger.Claim;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The claims that this instance has answered with 202 and does not yet know to be in MySQL, oldest first. */
@Component
public class RememberedClaims {
    /** This many claims take about 80 MB. */
    private static final int MOST = 250_000;

    private final Map<String, Map<String, Claim>> bySale = new HashMap<>();
    private int slotsTaken;

    RememberedClaims(MeterRegistry metrics) {
        metrics.gauge("doorbuster.claims.remembered", this, RememberedClaims::slotsTaken);
    }

    public synchronized boolean anyOf(String saleId) {
        return bySale.containsKey(saleId);
    }

    /** Makes room before the gate is asked, because a claim that it has accepted can no longer be refused. */
    synchronized boolean reserve(int slots) {
        boolean free = slotsTaken + slots <= MOST;
        slotsTaken += free ? slots : 0;
        return free;
    }

    /** Gives back the reserved slots that are not needed. */
    synchronized void fill(int reserved, String saleId, List<Claim> claims) {
        slotsTaken -= reserved;
        for (Claim claim : claims) {
            if (bySale.computeIfAbsent(saleId, id -> new LinkedHashMap<>()).putIfAbsent(claim.id(), claim) == null) {
                slotsTaken++;
            }
        }
    }

    synchronized List<String> sales() {
        return List.copyOf(bySale.keySet());
    }

    synchronized List<Claim> oldest(String saleId, int limit) {
        return bySale.getOrDefault(saleId, Map.of()).values().stream()
                .limit(limit)
                .toList();
    }

    synchronized void forget(String saleId, List<Claim> claims) {
        Map<String, Claim> ofSale = bySale.get(saleId);
        if (ofSale != null) {
            for (Claim claim : claims) {
                slotsTaken -= ofSale.remove(claim.id()) == null ? 0 : 1;
            }
            if (ofSale.isEmpty()) {
                bySale.remove(saleId);
            }
        }
    }

    private synchronized int slotsTaken() {
        return slotsTaken;
    }
}
