package dev.doorbuster.system.shipping;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Mysql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The address of a sale's order sets its fee, and no change of address escapes a higher one. */
class SaleShippingTest extends ProfileTest {
    @Test
    void anOrderHasNoFeeAndCannotBePaidUntilItHasAnAddress() {
        Order order = orderFor(1000);
        order.read().has("total", 1000);
        order.paying().send().isRefused("ADDRESS_REQUIRED");

        sendTo("gb", order).is(200).has("charges/0/amount", 400).has("total", 1400);

        order.pay().read().has("total", 1400);
    }

    @Test
    void theThresholdLooksAtTheSalesPriceOfAllUnits() {
        Sale sale = shop.saleOf(3)
                .limit(3)
                .price(2000)
                .with("shippingProfile", profile)
                .create();

        assertThat(sendTo("GB", ann.buys(3, sale).stored())
                        .has("total", 6000)
                        .json()
                        .get("charges"))
                .isEmpty();
    }

    @Test
    void aSaleTakesItsProductsProfileUnlessItHasAFeeOfItsOwn() {
        Product product = shop.product(2);
        product.change("shippingProfile", profile);

        Order byProfile = ann.buys(shop.saleOf(1, List.of(product)).create()).stored();
        Order flat = ann.buys(
                        shop.saleOf(1, List.of(product)).with("shippingFee", 0).create())
                .stored();

        sendTo("FR", byProfile).is(200).has("total", Sale.PRICE + 900);
        sendTo("FR", flat).is(200).has("total", Sale.PRICE);
    }

    @Test
    void aSaleOfProductsWithDifferentProfilesMustChoose() {
        saving(profile + "-bulky", RATES).send().is(201);
        List<Product> products = List.of(shop.product(1), shop.product(1));
        products.get(0).change("shippingProfile", profile);
        products.get(1).change("shippingProfile", profile + "-bulky");

        shop.saleOf(1, products).request().send().isInvalid("shippingProfile");
    }

    @Test
    void aNewCountryBringsTodaysRateAndANewStreetKeepsTheFee() {
        Order order = orderFor(1000);
        sendTo("GB", order).is(200);
        saving(profile, "[{\"countries\": [\"GB\"], \"fee\": 700}, {\"countries\": [\"FR\"], \"fee\": 1100}]")
                .send()
                .is(200);

        order.addressing()
                .with("line1", "\"13 St James's Square\"")
                .with("country", "\"gb\"")
                .send()
                .has("total", 1400);
        sendTo("FR", order).has("total", 2100);
        sendTo("US", order).isRefused("NOT_SHIPPED_THERE");
        sendTo("France", order).isRefused("NOT_SHIPPED_THERE");
        order.read().has("total", 2100).has("shippingAddress/country", "FR");
        byAdmin("GB", order).send().has("total", 1700);
    }

    @Test
    void freeGoodsArePaidOnceTheirAddressShipsFreeToo() {
        Events events = new Events();
        Order order = orderFor(0);
        sendTo("FR", order).has("status", "PENDING_PAYMENT").has("total", 900);

        sendTo("IE", order).is(200).has("status", "PAID").has("total", 0);

        sendTo("IE", order).is(200);
        sendTo("FR", order).isRefused("ALREADY_PAID");
        eventually(() -> assertThat(events.typesOf(order)).containsExactly("order.created", "order.paid"));
        assertThat(events.of(order.id()).get(1).at("/data/total").asLong()).isZero();
    }

    @Test
    void aPaymentForTheOldTotalIsRefundedAndTheOrderCanStillBePaid() {
        Order order = orderFor(1000);
        sendTo("GB", order).is(200);
        Payment cheap = order.startPayment();
        sendTo("FR", order).is(200);

        cheap.succeeds();

        assertThat(each("reason", cheap.refunds())).containsExactly("WRONG_AMOUNT");
        order.is("PENDING_PAYMENT").pay().read().has("total", 1900);
    }

    @Test
    void aRepeatedKeyDoesNotLeadToAPaymentForTheOldTotal() {
        Order order = orderFor(1000);
        sendTo("GB", order).is(200);
        Request paying = order.paying();
        String first = paying.send().is(201).text("paymentId");

        sendTo("FR", order).is(200);
        paying.send().isRefused("PRICE_CHANGED");

        sendTo("GB", order).is(200);
        paying.send().is(201).has("paymentId", first);
    }

    @Test
    void aReportThatMeetsAChangeOfAddressIsJudgedByTheNewTotal() throws SQLException {
        Order order = orderFor(1000);
        sendTo("GB", order).is(200);
        Payment cheap = order.startPayment();
        Long seq = Mysql.jdbc().queryForObject("SELECT seq FROM orders WHERE id = ?", Long.class, order.id());
        CompletableFuture<Void> reported;

        // This stands for a change of address that has written its fee, and has not yet committed.
        try (Connection change = Mysql.dataSource(Mysql.URL).getConnection();
                Statement sql = change.createStatement()) {
            change.setAutoCommit(false);
            sql.executeUpdate("UPDATE orders SET shipping_fee = 900 WHERE seq = " + seq);
            reported = CompletableFuture.runAsync(cheap::succeeds);
            eventually(() -> assertThat(
                            Mysql.jdbc().queryForList("SELECT info FROM information_schema.processlist", String.class))
                    .as("the statements under way")
                    .anyMatch(text -> text != null && text.contains("seq IN (" + seq + ")")));
            change.commit();
        }

        reported.join();
        order.is("PENDING_PAYMENT");
        assertThat(each("reason", cheap.refunds())).containsExactly("WRONG_AMOUNT");
    }

    @Test
    void aPaymentThatIsReportedBeforeTheAddressDoesNotPayTheOrder() {
        Order order = orderFor(1000);
        Payment early =
                new Payment(order.id(), Caller.unique("pay"), 1000, order.read().text("currency"));

        early.succeeds();

        assertThat(each("reason", early.refunds())).containsExactly("WRONG_AMOUNT");
        sendTo("FR", order.is("PENDING_PAYMENT")).is(200).has("total", 1900);
    }

    @Test
    void anAdminSendsAPaidOrderAnywhereForTheSameFee() {
        Order order = orderFor(1000);
        sendTo("GB", order).is(200);
        order.pay();

        sendTo("FR", order).isRefused("ALREADY_PAID");
        byAdmin("US", order).send().is(200).has("shippingAddress/country", "US").has("total", 1400);
    }

    private Order orderFor(int price) {
        return ann.buys(shop.saleOf(1)
                        .price(price)
                        .with("shippingProfile", profile)
                        .create())
                .stored();
    }

    private Request byAdmin(String country, Order order) {
        return admin.put("/admin/orders/" + order.id() + "/shipping-address")
                .json(Order.ADDRESS)
                .with("country", '"' + country + '"');
    }
}
