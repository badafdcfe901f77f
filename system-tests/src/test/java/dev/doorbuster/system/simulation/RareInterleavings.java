package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.ClaimStock;
import dev.doorbuster.seckill.claim.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Spelt out, since seeds seldom find them. The sale has one unit each of A and B. */
abstract class RareInterleavings {

    private final Schedule schedule = new Schedule(0, () -> {});
    private final World world;
    private final Instance seckill;
    private final Purchases purchases;
    private final Admin admin;
    private final Faults faults;

    RareInterleavings(Stores stores) {
        stores.reset(() -> {});
        world = new World(stores, schedule);
        seckill = world.seckills.get(0);
        purchases = new Purchases(world);
        admin = new Admin(world);
        faults = new Faults(world);
    }

    @Test
    void anotherInstanceDoesNotSellTheUnitOfARememberedClaim() {
        play(() -> {
            assertThat(send(purchases.purchase("first", "A", 1)).status()).isEqualTo("QUEUED");
            faults.cutOff(world.instances(), true);
            purchases.send(world.seckills.get(1), List.of(purchases.purchase("second", "A", 1)));
            faults.letGracePass();
            assertThat(send(purchases.purchase("third", "A", 1)).refusal()).isEqualTo(Refusal.SOLD_OUT);
        });
    }

    @Test
    void theRetryOfAnUnansweredClaimIsNotToldQueuedOnceTheLedgerHasSoldItsUnit() {
        play(() -> {
            Ask unanswered = purchases.purchase("first", "A", 1);
            grantUnheard(unanswered);
            withoutRedis(() -> send(purchases.purchase("second", "A", 1)));
            assertThat(send(unanswered).refusal()).isEqualTo(Refusal.RECOVERING);
            world.orderService.call("OrderWriter", "write");
            assertThat(send(unanswered).status()).isEqualTo("REJECTED");
        });
    }

    @Test
    void aKeyUsedAgainForAnotherItemFreesTheFirstItem() {
        play(() -> {
            Ask unanswered = purchases.purchase("first", "A", 1);
            grantUnheard(unanswered);
            withoutRedis(() -> send(new Ask(Ask.Kind.PURCHASE, unanswered.id(), "first", "B", 1)));
            assertThat(send(purchases.purchase("second", "B", 1)).refusal()).isEqualTo(Refusal.SOLD_OUT);
            assertThat(send(purchases.purchase("second", "A", 1)).status()).isEqualTo("QUEUED");
        });
    }

    @Test
    void theRetryOfAWithdrawalThatTheWriterHasStoredSucceeds() {
        play(() -> {
            IdempotencyKey key = new IdempotencyKey("lower");
            grantUnheard(new Ask(Ask.Kind.WITHDRAW, Ids.withdrawal(world.saleId, Admin.ADMIN.id(), key), "", "A", 1));
            world.orderService.call("OrderWriter", "write");
            withoutRedis(() -> admin.adjust(seckill, new Admin.Adjustment(key, "A", -1)));
            assertThat(world.look().gone("A")).isEqualTo(1);
        });
    }

    private void play(Runnable steps) {
        world.prices.putAll(Map.of("A", 100L, "B", 100L));
        world.stocked.putAll(Map.of("A", 1L, "B", 1L));
        world.limit = 2;
        schedule.calmly(() -> {
            world.seckills.forEach(faults::start);
            admin.createSale(seckill, 0);
            world.holdHeartbeat();
            steps.run();
            new Auditor(world).check();
        });
    }

    /** As when the reply is lost: the gate has the claim, and no instance remembers it. */
    private void grantUnheard(Ask ask) {
        assertThat(seckill.bean(ClaimStock.class).ask(world.saleId, List.of(ask), world.tick()))
                .containsExactly(new Verdict(null, "QUEUED"));
    }

    private void withoutRedis(Runnable step) {
        faults.cutOff(world.instances(), true);
        faults.letGracePass();
        step.run();
        faults.cutOff(world.instances(), false);
        seckill.call("Heartbeat", "watch");
    }

    private Verdict send(Ask ask) {
        return purchases.send(seckill, List.of(ask)).get(0);
    }
}
