package dev.doorbuster.order.refund;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.Ids;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class OrderRefundsTest {
    @Test
    void theSharesOfTheLargestLineAddUpWithoutOverflow() {
        OrderLine line = new OrderLine("A", Bounds.UNITS_PER_BUYER, Bounds.PRICE, 7);
        long first = refunds(line, List.of()).shareOf(units(333_333));
        long rest = refunds(line, List.of(refund(first, 333_333, Refund.Status.DUE)))
                .shareOf(units(666_667));

        assertThat(first).isEqualTo(Bounds.PRICE * 333_333 - 3);
        assertThat(first + rest).isEqualTo(line.total());
    }

    @Test
    void aFailedUnitCanBeRefundedAgainAlthoughItsShareWasRoundedDown() {
        List<Refund> earlier = List.of(
                refund(33, 1, Refund.Status.FAILED),
                refund(33, 1, Refund.Status.DONE),
                refund(34, 1, Refund.Status.DONE));

        assertThat(refunds(new OrderLine("A", 3, 50, 50), earlier).shareOf(units(1)))
                .isEqualTo(33);
    }

    @Test
    void aDueRefundIsWithdrawnIfAnEarlierOneHasTakenItsUnitsAfterAll() {
        Refund second = refund(10, 1, Refund.Status.DUE);
        Refund third = refund(11, 1, Refund.Status.DUE);
        List<Refund> all = List.of(refund(10, 1, Refund.Status.DONE), second, third);

        assertThat(refunds(new OrderLine("A", 2, 100, 0), all).noLongerDue()).containsExactly(third);
    }

    private static List<Refund.Line> units(int quantity) {
        return List.of(new Refund.Line("A", quantity));
    }

    private static OrderRefunds refunds(OrderLine line, List<Refund> refunds) {
        String lines = JsonMapper.shared().writeValueAsString(List.of(line));
        return new OrderRefunds(
                new Order(
                        1,
                        "order",
                        Ids.CART,
                        "ann",
                        OrderStatus.PAID,
                        null,
                        "",
                        0,
                        0,
                        0,
                        "USD",
                        null,
                        null,
                        1L,
                        1,
                        1,
                        lines),
                refunds);
    }

    private static Refund refund(long amount, int quantity, Refund.Status status) {
        String lines = JsonMapper.shared().writeValueAsString(units(quantity));
        return new Refund(
                1,
                "ref",
                "order",
                "pay",
                amount,
                "USD",
                Refund.Reason.REQUESTED,
                status,
                0,
                true,
                false,
                lines,
                false,
                false,
                null,
                0);
    }
}
