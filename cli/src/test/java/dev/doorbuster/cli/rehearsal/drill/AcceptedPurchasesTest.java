package dev.doorbuster.cli.rehearsal.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Exchange;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Four units, of which one is accepted before a fault at time 100. */
class AcceptedPurchasesTest {

    private final AcceptedPurchases purchases = new AcceptedPurchases(4);

    @BeforeEach
    void sellOneThenFail() {
        answer("ann", 202, 10, 20);
        purchases.faultLanded(100);
    }

    @Test
    void theLongestGapCountsFromTheFaultAndEndsWithTheStock() {
        answer("bob", 202, 120, 130);
        answer("cy", 202, 490, 500);
        answer("di", 202, 500, 510);
        answer("late", 202, 9_000, 9_010);

        assertThat(purchases.longestGapNanos()).hasValue(370);
        assertThat(purchases.lastAccepted()).isEqualTo(510);
        assertThat(purchases.acceptedSinceFault(505)).isEqualTo(2);
    }

    @Test
    void answersThatMayRepeatAnEarlierClaimShowNoSelling() {
        answer("bob", 202, 90, 110);
        answer("cy", 503, 95, 120);
        answer("cy", 202, 200, 210);
        answer("ann", 202, 300, 310);
        assertThat(purchases.longestGapNanos()).isEmpty();

        answer("di", 503, 150, 160);
        answer("di", 202, 390, 400);
        assertThat(purchases.longestGapNanos()).hasValue(300);
        assertThat(purchases.acceptedBeforeFault()).isEqualTo(2);
        assertThat(purchases.sentBeforeFault()).isEqualTo(3);
    }

    @Test
    void turnsInADocumentThatMayBeOlderThanTheFaultShowNoSelling() {
        document(2, 200);
        assertThat(purchases.longestGapNanos()).isEmpty();

        document(4, 2_000_000_100L);
        assertThat(purchases.longestGapNanos()).hasValue(2_000_000_000L);
        assertThat(purchases.acceptedSinceFault(3_000_000_000L)).isEqualTo(2);
        assertThat(purchases.soldOut()).isTrue();
    }

    private void document(int served, long at) {
        var body = JsonMapper.shared().readTree("""
                {"ordersPerSecond": 1, "lastRank": 9, "items": [{"sku": "s", "served": %d, "waiting": 5, "left": 0,
                 "unpaid": 0, "servedUnits": 0, "reached": 0}]}""".formatted(served));
        purchases.see(new Exchange(Call.get(Step.QUEUE, "/queue"), new Reply(200, body, null, false), at, at));
    }

    private void answer(String buyer, int status, long start, long end) {
        var body = JsonMapper.shared().createObjectNode().put("orderId", "o-" + buyer);
        purchases.see(new Exchange(
                Call.post(Step.PURCHASE, "/buy").bearer(buyer),
                new Reply(status, body, null, status == 503),
                start,
                end));
    }
}
