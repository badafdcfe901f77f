package dev.doorbuster.order.refund;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.request.Bounds;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefundSumTest {
    private static final long LARGEST_ORDER = Bounds.PRICE * Bounds.UNITS_PER_BUYER + Bounds.PRICE;

    @Test
    void onlyRefundsInTheStatusCount() {
        List<Refund> refunds = List.of(
                refund(1, Refund.Status.DONE), refund(20, Refund.Status.FAILED), refund(300, Refund.Status.DONE));

        assertThat(Refund.sum(refunds, Refund.Status.DONE)).isEqualTo(301);
    }

    @Test
    void anyNumberOfWholeRefundsOfTheLargestOrderLeavesNothingToRefund() {
        for (int count = 1; count <= 100; count++) {
            List<Refund> refunds = Collections.nCopies(count, refund(LARGEST_ORDER, Refund.Status.DONE));

            assertThat(LARGEST_ORDER - Refund.sum(refunds, Refund.Status.DONE)).isNotPositive();
        }
    }

    private static Refund refund(long amount, Refund.Status status) {
        return new Refund(1, "ref", "order", "pay", amount, "USD", Refund.Reason.REQUESTED, status, 0);
    }
}
