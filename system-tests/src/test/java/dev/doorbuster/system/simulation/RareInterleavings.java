package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.common.warmup.ScratchGate;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.ClaimStock;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.DecideAsks;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Spelt out, since seeds seldom find them.  */
abstract class RareInterleavings extends Scenario {

    RareInterleavings(Stores stores) {
        super(stores);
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
            write();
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
            write();
            withoutRedis(() -> admin.adjust(seckill, new Admin.Adjustment(key, "A", -1)));
            assertThat(world.look().gone("A")).isEqualTo(1);
        });
    }

    @Test
    void aRetryFromAnotherHouseholdGetsTheFirstOrderOnEveryPath() {
        world.householdLimit = 2;
        play(() -> {
            Ask first = purchases.inHousehold(purchases.purchase("ann", "A", 1), 1);
            Ask retry = purchases.inHousehold(first, 2);
            Verdict stored = new Verdict(null, "PENDING_PAYMENT", first.id());
            send(first);
            assertThat(send(retry)).isEqualTo(new Verdict(null, "QUEUED", first.id()));
            seckill.bean(GateSync.class).rebuild(world.saleId);
            assertThat(send(retry)).isEqualTo(new Verdict(null, "QUEUED", first.id()));
            write();
            faults.wipe();
            assertThat(send(retry)).isEqualTo(stored);
            withoutRedis(() -> assertThat(send(retry)).isEqualTo(stored));
        });
    }

    @Test
    void anUnansweredClaimIsRejectedOnceTheLedgerHasSoldToItsRetryFromAnotherHousehold() {
        world.householdLimit = 2;
        play(() -> {
            admin.adjust(seckill, new Admin.Adjustment(new IdempotencyKey("raise"), "A", 1));
            seckill.bean(GateSync.class).sync(world.saleId);
            Ask unanswered = purchases.inHousehold(purchases.purchase("ann", "A", 1), 1);
            Ask retry = purchases.inHousehold(unanswered, 2);
            grantUnheard(unanswered);
            withoutRedis(() -> send(retry));
            write();
            assertThat(world.look().status(unanswered.id())).isEqualTo("REJECTED");
            assertThat(send(unanswered)).isEqualTo(new Verdict(null, "PENDING_PAYMENT", retry.id()));
        });
    }

    @Test
    void theRememberedClaimsOfASaleThatTheLedgerDoesNotHaveAreForgotten() {
        play(() -> {
            FallbackSteps fallback = seckill.steps(FallbackSteps::new);
            String saleId;
            try (ScratchGate gate = new ScratchGate(world.stores.redis, world.tick(), 1, 1)) {
                saleId = gate.saleId();
                Ask ask = new Ask(Ask.Kind.PURCHASE, saleId + "-1", "ann", "", 1);
                seckill.bean(DecideAsks.class).ask(saleId, List.of(ask), world.tick());
                assertThat(fallback.remembered(saleId)).hasSize(1);
            }
            fallback.rescue();
            assertThat(fallback.remembered(saleId)).isEmpty();
            assertThat(seckill.count("doorbuster.claims.rescued")).isZero();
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
        seckill.steps(FallbackSteps::new).beat();
    }
}
