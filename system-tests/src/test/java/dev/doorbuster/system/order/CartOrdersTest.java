package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an admin does with all orders that came from carts. */
class CartOrdersTest extends ShopTest {
    private final Product mug = shop.product(20, 100);
    private final Product cap = shop.product(20, 200);

    @Test
    void theStatementOfAPeriodAddsUpWhateverHappened() {
        Order before = checkout().pay();
        waitUntil(before.read().time("createdAt").plusMillis(1));
        Order returned = checkout().pay();
        Refund.of(Refund.ofUnits(1, mug, returned, true)).succeeds();
        Refund.of(Refund.ofUnits(1, cap, returned, false)).succeeds().fails();
        Refund.of(checkout().pay().refunding(true)).succeeds();
        Refund.of(before.refunding(false));
        Order unpaid = checkout();
        new Payment(unpaid.id(), Caller.unique("pay"), 999, "EUR").succeeds();
        Order cancelled = checkout();
        Payment late = cancelled.startPayment();
        cancelled.cancel().is(200);
        late.succeeds();
        Instant from = returned.read().time("createdAt");

        statement("from=" + from)
                .is(200)
                .has("balanced", true)
                .has("orders/paid", 2)
                .has("orders/unpaid", 1)
                .has("units/sold", 2)
                .has("units/held", 3)
                .has("money/received", 1200)
                .has("money/kept", 300)
                .has("money/refunded", 500)
                .has("money/refundsDue", 400)
                .has("otherCurrencies/0/refundsDue", 999);
        statement("from=" + before.read().time("createdAt") + "&to=" + from)
                .has("balanced", true)
                .has("orders/paid", 1)
                .has("money/refundsDue", 400);
        statement("").is(200).has("balanced", true);
        statement("from=" + from + "&to=" + from).has("balanced", true).has("money/received", 0);
        statement("from=yesterday").isInvalid("from");
    }

    @Test
    void aPaymentThatDiffersFromItsOrderShows() {
        Order order = checkout().pay();
        String change = "UPDATE payments SET amount = amount + ? WHERE order_id = ?";
        Mysql.jdbc().update(change, 1, order.id());
        try {
            statement("").has("balanced", false);
        } finally {
            Mysql.jdbc().update(change, -1, order.id());
        }
    }

    @Test
    void unpaidOrdersOfCartsGetMoreTimeOnceAndThoseOfSalesNone() {
        Order unpaid = checkout();
        Order ofSale = ann.buys(shop.saleOf(1).create()).stored();
        Instant cartDeadline = unpaid.read().time("payBy");
        Instant saleDeadline = ofSale.read().time("payBy");
        Request extend =
                admin.post("/admin/cart-orders/extend-payments").newKey().json(Map.of("seconds", 60));

        long extended = extend.send().is(200).number("extended");
        extend.send().is(200).has("extended", extended);

        assertThat(extended).isPositive();
        assertThat(unpaid.read().time("payBy")).isEqualTo(cartDeadline.plusSeconds(60));
        assertThat(ofSale.read().time("payBy")).isEqualTo(saleDeadline);
        extend.newKey().with("seconds", "0").send().isInvalid("seconds");
    }

    private Order checkout() {
        return shop.cartOf(Caller.buyer()).add(2, mug).add(1, cap).checkout(400).succeeds();
    }

    private Answer statement(String query) {
        return admin.get("/admin/cart-orders/statement?" + query).send();
    }
}
