package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The requests of one sale, the same for bots and people, and what they were granted. */
final class Attempts {
    private static final String KEY = "one-unit";

    private final Call entry;
    private final Map<String, String> proofs;
    private final Set<Told.Purchase> purchases = ConcurrentHashMap.newKeySet();
    private final Set<String> orders = ConcurrentHashMap.newKeySet();
    private final Map<String, Account> holders = new ConcurrentHashMap<>();
    private final AtomicLong lastBotWinNanos = new AtomicLong(Long.MIN_VALUE);

    Attempts(String saleId, Map<String, String> proofs) {
        this.entry = Call.post(Step.ENTRY, "/api/v1/sales/" + saleId + "/entry");
        this.proofs = proofs;
    }

    Call entry(Account account) {
        String proof = proofs.get(account.id());
        return account.identity().on(proof == null ? entry : entry.json(Map.of("altcha", proof)));
    }

    /** Returns the purchase that the answer to an entry allows, if any. */
    @Nullable
    Call entered(Account account, Reply reply) {
        if (reply.status() == 202) {
            holders.put(reply.text("ticket"), account);
        }
        return reply.status() != 200
                ? null
                : account.identity()
                        .on(Call.post(Step.PURCHASE, reply.text("purchaseUrl")))
                        .key(KEY)
                        .json(Map.of("quantity", 1));
    }

    /** Takes an answer that names the account's order, if it is a success. */
    void purchased(Account account, Reply reply) {
        if (reply.ok() || reply.inDoubt()) {
            purchases.add(new Told.Purchase(account.id(), KEY, reply.ok() ? reply.text("orderId") : ""));
        }
        if (reply.ok() && orders.add(reply.text("orderId")) && account.bot()) {
            lastBotWinNanos.accumulateAndGet(System.nanoTime(), Math::max);
        }
    }

    int unitsWon() {
        return orders.size();
    }

    /** {@code Long.MIN_VALUE} until a bot has won. */
    long lastBotWinNanos() {
        return lastBotWinNanos.get();
    }

    List<Told.Purchase> purchases() {
        return List.copyOf(purchases);
    }

    /** The account that holds each ticket. */
    Map<String, Account> holders() {
        return holders;
    }
}
