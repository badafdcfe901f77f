package dev.doorbuster.order.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.order.export.Cells;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class OrderSheetTest {
    @Test
    void eachLineHasARowAndTheFeeAndTotalStandOnlyInTheFirst() {
        String lines = JsonMapper.shared()
                .writeValueAsString(List.of(new OrderLine("a", 2, 100, 30), new OrderLine("b", 1, 50, 0)));
        List<Object[]> rows = rowsOf(lines);

        assertThat(column(rows, "lineTotal")).containsExactly(usd(170), usd(50));
        assertThat(column(rows, "shippingFee")).containsExactly(usd(5), null);
        assertThat(column(rows, "total")).containsExactly(usd(225), null);
        assertThat(column(rows, "refunded")).containsExactly(usd(0), null);
    }

    @Test
    void anOrderWithoutALineStillHasARowWithEveryColumn() {
        assertThat(rowsOf(null))
                .singleElement()
                .satisfies(row -> assertThat(row).hasSameSizeAs(OrderSheet.SHEET.columns()));
    }

    @Test
    void requestedRefundsThatAreDueOrHaveFailedAreCountedAsOpen() {
        List<Object[]> rows = rowsOf(
                null,
                refund("REQUESTED", "DUE"),
                refund("REQUESTED", "FAILED"),
                refund("REQUESTED", "DONE"),
                refund("SECOND_PAYMENT", "DUE"));

        assertThat(column(rows, "openRefunds")).containsExactly(2L);
    }

    private static OrderView.Refund refund(String reason, String status) {
        return new OrderView.Refund("ref", 1, "USD", reason, status, List.of());
    }

    private static List<Object[]> rowsOf(String cartLines, OrderView.Refund... refunds) {
        Order order = new Order(
                1, "id", Ids.CART, "ann", OrderStatus.PAID, null, "", 0, 0, 5, "USD", null, null, 1L, 1, 1, cartLines);
        return OrderSheet.SHEET
                .rows()
                .apply(OrderView.of(
                        order, Bought.of(order, Map.of()), new OrderMoney.Known(null, List.of(refunds)), false));
    }

    private static List<Object> column(List<Object[]> rows, String name) {
        return rows.stream()
                .map(row -> row[OrderSheet.SHEET.columns().indexOf(name)])
                .toList();
    }

    private static Cells.Money usd(long amount) {
        return new Cells.Money(amount, "USD");
    }
}
