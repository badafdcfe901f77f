package dev.doorbuster.cli.rehearsal.audit;

import static dev.doorbuster.cli.rehearsal.audit.SmallSale.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Stored.Refund;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditorTest {

    private final SmallSale sale = new SmallSale();

    @Test
    void aCleanSalePasses() {
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void unitsThatNobodyWantedAreNotStranded() {
        sale.units = 50;
        sale.buyers = 3;
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void aKeyLeftInDoubtMayHaveAnOrderOrNone() {
        sale.purchases.add(new Purchase("flo", "k", ""));
        sale.purchases.add(new Purchase("gus", "k", ""));
        sale.store("flo", "o-flo", "EXPIRED");
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void aBuyerMayBuyAgainAfterCancelling() {
        sale.units = 4;
        sale.buy("di", "k2", "o-di2", "PAID");
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void aSecondPaymentThatIsRefundedIsInOrder() {
        sale.payments.add(new Payment("o-ann", "second", PRICE, true));
        sale.refunds.add(new Refund("o-ann", "second", PRICE));
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void aPaymentThatWasNeverAcknowledgedNeedNotHaveArrived() {
        sale.payments.add(new Payment("o-di", "unheard", PRICE, false));
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void refundsOfOtherSalesAreIgnored() {
        sale.refunds.add(new Refund("elsewhere", "p", 7));
        assertThat(sale.audit()).isEmpty();
    }

    @Test
    void unitsBeyondTheStockAreOversold() {
        sale.buy("flo", "k", "o-flo", "PAID");
        sale.buy("gus", "k", "o-gus", "PENDING_PAYMENT");
        assertOnlyFinding(Kind.OVERSOLD, 2, "5 units");
    }

    @Test
    void unitsBeyondABuyersLimitAreOversold() {
        sale.units = 4;
        sale.buy("ann", "k2", "o-ann2", "PAID");
        assertOnlyFinding(Kind.OVERSOLD, 1, "ann has 2");
    }

    @Test
    void aMissingOrderIsLostOnceHoweverOftenItWasPromised() {
        sale.drop("o-ann");
        assertOnlyFinding(Kind.LOST, 1, "not stored");
    }

    @Test
    void aRejectedOrderIsLost() {
        sale.restate("cy", "o-cy", "REJECTED");
        assertOnlyFinding(Kind.LOST, 1, "REJECTED");
    }

    @Test
    void oneOrderPromisedToTwoBuyersIsLostToOne() {
        sale.purchases.add(new Purchase("flo", "k", "o-bob"));
        assertOnlyFinding(Kind.LOST, 1, "belongs to bob");
    }

    @Test
    void twoAnswersToOneKeyAreDuplicated() {
        sale.buy("di", "k", "o-di2", "CANCELLED");
        assertOnlyFinding(Kind.DUPLICATED, 1, "o-di2");
    }

    @Test
    void aKeyInDoubtDoesNotExcuseTwoAnswersToAnother() {
        sale.purchases.add(new Purchase("di", "k2", ""));
        sale.buy("di", "k", "o-di2", "CANCELLED");
        assertOnlyFinding(Kind.DUPLICATED, 1, "o-di2");
    }

    @Test
    void aSecondOrderThatNobodyWasToldOfIsDuplicated() {
        sale.store("ann", "o-ann2", "EXPIRED");
        assertOnlyFinding(Kind.DUPLICATED, 1, "o-ann2");
    }

    @Test
    void anOrderForARefusedBuyerIsDuplicated() {
        sale.store("flo", "o-flo", "EXPIRED");
        assertOnlyFinding(Kind.DUPLICATED, 1, "flo");
    }

    @Test
    void anOrderStoredTwiceIsDuplicated() {
        sale.store("di", "o-di", "CANCELLED");
        assertOnlyFinding(Kind.DUPLICATED, 1, "[o-di, o-di]");
    }

    @Test
    void aFalseSoldOutIsStranded() {
        sale.units = 5;
        sale.turnedAway = 7;
        assertOnlyFinding(Kind.STRANDED, 2, "refused");
    }

    @Test
    void unitsThatTheEndedSaleKeepsAreStranded() {
        sale.units = 5;
        sale.buyers = 3;
        sale.alterStock = stock -> new Stock(5, 1, 1, 1, 2);
        assertOnlyFinding(Kind.STRANDED, 1, "did not go back");
    }

    @Test
    void anOrderHeldPastItsDeadlineIsStranded() {
        sale.drop("o-cy");
        sale.orders.add(new Order("o-cy", "cy", "PENDING_PAYMENT", 1, PRICE, SmallSale.NOW.minusSeconds(3)));
        assertOnlyFinding(Kind.STRANDED, 1, "should have expired");
    }

    @Test
    void aLatePaymentWithoutARefundIsAMoneyMismatch() {
        sale.refunds.clear();
        assertOnlyFinding(Kind.MONEY, 1, "no refund due");
    }

    @Test
    void aSecondPaymentWithoutARefundIsAMoneyMismatch() {
        sale.payments.add(new Payment("o-ann", "second", PRICE, true));
        assertOnlyFinding(Kind.MONEY, 1, "keeps 2");
    }

    @Test
    void aRefundDueTwiceIsAMoneyMismatch() {
        sale.refunds.add(new Refund("o-ed", "late", PRICE));
        assertOnlyFinding(Kind.MONEY, 1, "refunded already");
    }

    @Test
    void aRefundOfAnotherAmountIsAMoneyMismatch() {
        sale.refunds.set(0, new Refund("o-ed", "late", PRICE - 1));
        assertOnlyFinding(Kind.MONEY, 1, "refund of 499");
    }

    @Test
    void aPaymentThatBothPaysAndIsRefundedIsAMoneyMismatch() {
        sale.refunds.add(new Refund("o-bob", "pay-o-bob", PRICE));
        assertOnlyFinding(Kind.MONEY, 1, "o-bob");
    }

    @Test
    void aPaidOrderWithoutAPaymentIsAMoneyMismatch() {
        sale.restate("cy", "o-cy", "PAID");
        assertOnlyFinding(Kind.MONEY, 1, "no payment");
    }

    @Test
    void aWrongTotalIsAMoneyMismatch() {
        sale.drop("o-di");
        sale.orders.add(new Order("o-di", "di", "CANCELLED", 1, PRICE + 1, null));
        assertOnlyFinding(Kind.MONEY, 1, "totals 501");
    }

    @Test
    void stockThatDisagreesWithTheOrdersIsABookMismatch() {
        sale.alterStock = stock -> new Stock(3, 0, 0, 2, 1);
        assertOnlyFinding(Kind.BOOKS, 1, "held=2");
    }

    @Test
    void aSaleAuditIsNotTakenAtItsWord() {
        sale.alterAudit = audit -> new SaleAudit(3, 1, 0, 1, 2, 0, true, true);
        assertOnlyFinding(Kind.BOOKS, 1, "remaining=1");
    }

    @Test
    void anUnbalancedSaleIsABookMismatch() {
        sale.alterAudit = audit -> new SaleAudit(3, 0, 0, 1, 2, 0, false, true);
        assertOnlyFinding(Kind.BOOKS, 1, "balanced=false");
    }

    @Test
    void aServerErrorIsUnexpected() {
        sale.outcomes.put(Step.POLL, Map.of("200", 9L, "500", 4L));
        assertOnlyFinding(Kind.UNEXPECTED, 4, "poll: 500");
    }

    @Test
    void aWinnersRepeatThatIsRefusedIsUnexpected() {
        sale.outcomes.put(Step.REPEAT_PURCHASE, Map.of("409 SOLD_OUT", 1L));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "repeat-purchase");
    }

    @Test
    void aPaymentThatIsShedToTheLastTryIsUnexpected() {
        sale.outcomes.put(Step.PAYMENT, Map.of("503 OVERLOADED", 8L, "gave up", 1L));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "payment: gave up");
    }

    @Test
    void aStatusThatGoesBackIsUnexpected() {
        sale.statuses.put("o-bob", List.of("PENDING_PAYMENT", "QUEUED", "PAID"));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "o-bob");
    }

    @Test
    void aFinalStatusThatChangesIsUnexpected() {
        sale.statuses.put("o-ed", List.of("CANCELLED"));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "stored as EXPIRED");
    }

    @Test
    void aBuyerWhoCouldNotGoOnIsUnexpected() {
        sale.mishaps.put("still QUEUED", 2L);
        assertOnlyFinding(Kind.UNEXPECTED, 2, "still QUEUED");
    }

    @Test
    void aSaleThatLeavesWantedUnitsUnsoldDoesNotPass() {
        sale.units = 5;
        assertOnlyFinding(Kind.UNEXPECTED, 2, "stayed unsold");
    }

    @Test
    void aFailoverExcusesNoMoreRejectionsThanClaimsCouldBeForgotten() {
        sale.allowed = new Allowances(1, null);
        sale.buy("flo", "k", "o-flo", "REJECTED");
        assertThat(sale.audit()).isEmpty();

        sale.buy("gus", "k", "o-gus", "REJECTED");
        assertThat(sale.audit()).extracting(Finding::kind).containsExactly(Kind.LOST, Kind.LOST);
    }

    @Test
    void aFailoverDoesNotExcuseAnOrderThatIsMissingOrStillQueued() {
        sale.allowed = new Allowances(100, null);
        sale.purchases.add(new Purchase("flo", "k", "o-flo"));
        assertOnlyFinding(Kind.LOST, 1, "not stored");

        sale.store("flo", "o-flo", "QUEUED");
        assertOnlyFinding(Kind.LOST, 1, "QUEUED");
    }

    @Test
    void aFailoverDoesNotExcuseRejectingABuyerWhoWasAskedToPay() {
        sale.allowed = new Allowances(100, null);
        sale.buy("flo", "k", "o-flo", "REJECTED");
        sale.statuses.put("o-flo", List.of("PENDING_PAYMENT"));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "is stored as REJECTED");
    }

    @Test
    void aPagePollMayBeRefusedForAWhileButOnlyAFaultExcusesNoAnswer() {
        sale.outcomes.put(Step.PAGE, Map.of("200", 1L, "304", 5L, "503 UNAVAILABLE", 1L, "no answer", 2L));
        assertOnlyFinding(Kind.UNEXPECTED, 2, "page: no answer");

        sale.allowed = new Allowances(0, null, true);
        sale.outcomes.put(Step.PAGE, Map.of("429 RATE_LIMITED", 1L, "no answer", 2L, "404 NOT_FOUND", 3L));
        assertOnlyFinding(Kind.UNEXPECTED, 3, "page: 404");
    }

    @Test
    void anAddressMayBeRefusedOnlyBecauseItsOrderHasEnded() {
        sale.outcomes.put(Step.ADDRESS, Map.of("200", 3L, "409 NOT_PAYABLE", 1L, "409 NOT_READY", 2L));
        assertOnlyFinding(Kind.UNEXPECTED, 2, "address: 409 NOT_READY");
    }

    @Test
    void onlyAPollAndOnlyAfterAFailoverMayMiss() {
        sale.outcomes.put(Step.POLL, Map.of("404 NOT_FOUND", 2L));
        assertOnlyFinding(Kind.UNEXPECTED, 2, "poll: 404");

        sale.allowed = new Allowances(100, null);
        sale.outcomes.put(Step.PAYMENT, Map.of("404 NOT_FOUND", 1L));
        assertOnlyFinding(Kind.UNEXPECTED, 1, "payment: 404");
    }

    @ParameterizedTest
    @CsvSource({
        // Seconds before the audit: the deadline, the outage's start, its end.
        "10, 20, 1, 0", // due during an outage that has only just ended
        "10, 20, 3, 1", // the same, and it has had 2 s since
        "30, 20, 1, 1", // overdue before the outage
        "3, 20, 10, 1", // due after the outage
    })
    void anOutageDelaysOnlyTheExpiriesThatFellIntoIt(int deadline, int from, int until, int stranded) {
        sale.allowed = new Allowances(
                0, new Allowances.Outage(SmallSale.NOW.minusSeconds(from), SmallSale.NOW.minusSeconds(until)));
        sale.drop("o-cy");
        sale.orders.add(new Order("o-cy", "cy", "PENDING_PAYMENT", 1, PRICE, SmallSale.NOW.minusSeconds(deadline)));
        assertThat(sale.audit()).hasSize(stranded).allMatch(finding -> finding.kind() == Kind.STRANDED);
    }

    private void assertOnlyFinding(Kind kind, long count, String evidence) {
        assertThat(sale.audit()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.count()).isEqualTo(count);
            assertThat(finding.detail()).contains(evidence);
        });
    }
}
