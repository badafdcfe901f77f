package dev.doorbuster.order.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.identity.EmailClaim;
import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Saves the e-mail address in a buyer's token when they poll, address or pay a stored order. A claim carries no address,
 * so this is the first chance for a sale's order. Each order and token is looked at once, and a batch shares one write.
 */
@Component
public class SaveEmails {
    private final FaultLog faults = new FaultLog(SaveEmails.class);

    /** The hash code of the last token by the order's {@code seq}. These take about 10 MB at most. */
    private final Cache<Long, Integer> saved = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(30))
            .executor(Runnable::run)
            .build();

    private final BuyerEmails emails;

    SaveEmails(BuyerEmails emails) {
        this.emails = emails;
    }

    /** An order, and the verified header with which its own buyer has asked for it. */
    public record Visit(Order order, @Nullable String authorization) {
        private Integer token() {
            return Objects.hashCode(authorization);
        }
    }

    /** Returns the order. */
    public Order from(Order order, String authorization) {
        from(List.of(new Visit(order, authorization)));
        return order;
    }

    /** A failure is only logged, and the buyer's next request tries again. */
    public void from(List<Visit> visits) {
        Map<Long, Integer> seen = new HashMap<>();
        Map<String, String> byBuyer = new HashMap<>();
        for (Visit visit : visits) {
            Order order = visit.order();
            if (order.status() != OrderStatus.QUEUED && !visit.token().equals(saved.getIfPresent(order.seq()))) {
                seen.put(order.seq(), visit.token());
                String email = EmailClaim.in(visit.authorization());
                if (email != null) {
                    byBuyer.put(order.buyerId(), email);
                }
            }
        }
        try {
            emails.save(byBuyer);
            saved.putAll(seen);
        } catch (DataAccessException e) {
            faults.warn("Could not save buyers' e-mail addresses", e);
        }
    }
}
