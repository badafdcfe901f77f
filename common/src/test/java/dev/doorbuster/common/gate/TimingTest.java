package dev.doorbuster.common.gate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimingTest {
    @Test
    void theGraceLeavesTimeToStoreTheClaimsOfAFrozenRedis() {
        // Redis freezes just before the next heartbeat. Its silence is noticed, and the next check stores the claims.
        long storingBeginsMs = Timing.HEARTBEAT_MS + Timing.REDIS_SILENCE_MS + Timing.HEARTBEAT_MS;

        assertThat(Timing.GRACE_MS - storingBeginsMs).isGreaterThanOrEqualTo(Timing.LOST_CLAIM_GRACE_MS);
    }

    @Test
    void aLostClaimKeepsTheGateInGraceUntilItsNextChecks() {
        assertThat(Timing.LOST_CLAIM_GRACE_MS).isGreaterThan(2 * Timing.HEARTBEAT_MS);
    }

    @Test
    void aSaleWhoseGateWasLostBeforeItsStartOpensOnTime() {
        assertThat(Timing.BEFORE_START_MS)
                .isGreaterThan(Timing.RECHECK_MS + Timing.SIGNAL_GAP_MS + Timing.HEARTBEAT_MS + Timing.GRACE_MS);
    }

    @Test
    void aPollDoubtsTheGateUntilItHasBeenSyncedAgain() {
        assertThat(Timing.POLL_DOUBT_MS)
                .isGreaterThan(Timing.REDIS_SILENCE_MS + Timing.RECHECK_MS + Timing.HEARTBEAT_MS);
    }

    @Test
    void aNoticeIsRenewedBeforeItExpiresAndExpiresBeforeAnAdminIsAnswered() {
        assertThat(Timing.NOTICE_LIFE_MS).isStrictlyBetween(2 * Timing.NOTICE_REFRESH_MS, Timing.NOTICE_WAIT_MS);
    }

    @Test
    void noNoticeOutlivesTheGraceOfARebuiltGate() {
        assertThat(Timing.NOTICE_LIFE_MS).isLessThan(Timing.GRACE_MS);
    }

    @Test
    void returnedUnitsAreOnSaleWithinTwoSecondsEvenIfTheirSyncAndItsSignalAreLost() {
        // One view shows the new version, and the next one has it synced. Then the last "sold out" notice expires.
        assertThat(Timing.RECHECK_MS + 2 * Timing.SIGNAL_GAP_MS + Timing.NOTICE_LIFE_MS)
                .isLessThan(2000);
    }

    @Test
    void anOrderExpiresWithinTwoSecondsAndNotBeforeAWaitingReportIsKnown() {
        assertThat(Timing.REPORTS_ANNOUNCED_WITHIN_MS)
                .isStrictlyBetween(2 * Timing.REPORTS_EVERY_MS, Timing.REPORTS_LIFE_MS);
        assertThat(Timing.REPORTS_ANNOUNCED_WITHIN_MS + Timing.RECHECK_MS + Timing.SIGNAL_GAP_MS)
                .isLessThan(2000);
        assertThat(Timing.REPORTS_LIFE_MS).isLessThan(2000);
    }
}
