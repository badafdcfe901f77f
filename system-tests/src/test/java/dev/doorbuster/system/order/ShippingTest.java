package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import org.junit.jupiter.api.Test;

class ShippingTest extends ShopTest {
    @Test
    void theShippingFeeIsChargedOnceAnOrder() {
        Sale sale = shop.saleOf(3).limit(3).price(1000).with("shippingFee", 499).create();

        Answer order = ann.buys(3, sale).pay().read();

        assertThat(order.number("lines/0/unitPrice")).isEqualTo(1000);
        assertThat(order.number("lines/0/total")).isEqualTo(3000);
        assertThat(order.number("charges/0/amount")).isEqualTo(499);
        assertThat(order.number("total")).isEqualTo(3499);
    }

    @Test
    void aFreeItemWithAShippingFeeMustBePaidFor() {
        Sale sale = shop.saleOf(1).price(0).with("shippingFee", 499).create();

        assertThat(ann.buys(sale).stored().read().number("total")).isEqualTo(499);
    }

    @Test
    void aSaleCanRequireAnAddressBeforePayment() {
        Order order =
                ann.buys(shop.saleOf(1).with("requiresAddress", true).create()).stored();
        Request payment = order.paying();
        payment.send().isRefused("ADDRESS_REQUIRED");

        order.addressing().with("line2", "\"Flat 2\"").send().is(200);
        order.addressing().with("name", "\"李 👩‍🚀 O'Neil\"").send().is(200);

        payment.send().is(201);
        assertThat(order.read().text("shippingAddress/name")).isEqualTo("李 👩‍🚀 O'Neil");
        assertThat(order.read().json().get("shippingAddress").hasNonNull("line2"))
                .isFalse();
    }

    @Test
    void afterPaymentTheBuyerMayAddAnAddressOnceAndOnlyAnAdminChangeIt() {
        Order order = ann.buys(shop.saleOf(1).create()).pay();

        order.addressing().send().is(200);
        order.addressing().with("city", "\"Paris\"").send().isRefused("ALREADY_PAID");
        assertThat(order.read().text("shippingAddress/city")).isEqualTo("London");

        admin.put("/admin/orders/" + order.id() + "/shipping-address")
                .json(Order.ADDRESS)
                .with("city", "\"Leeds\"")
                .send()
                .is(200);
        assertThat(order.read().text("shippingAddress/city")).isEqualTo("Leeds");
    }
}
