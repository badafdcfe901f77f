package dev.doorbuster.system.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** A cart's order gets another address after its checkout. */
class CartOrderAddressTest extends ProfileTest {
    private final Cart cart = shop.cartOf(ann);

    @Test
    void anotherCountryCostsTheHighestFeeOfTheProfilesThatTheOrderWasBoughtWith() {
        saving(profile + "-bulky", "[{\"countries\": [\"FR\"], \"fee\": 2900}, {\"fee\": 100}]")
                .send()
                .is(201);
        Product chair = product(1000, profile + "-bulky");
        cart.add(1, product(1000, profile)).add(1, chair);
        Order order = checkOutToBritain(2400);
        chair.saving("Chair without a profile").send().is(200);

        sendTo("FR", order).has("total", 4900);
        sendTo("US", order).isRefused("NOT_SHIPPED_THERE");

        order.pay().read().has("total", 4900);
    }

    @Test
    void theThresholdLooksAtTheGoodsAfterDiscounts() {
        Product lamp = product(6000, profile);
        shop.amountOff(1, lamp).create();
        cart.add(1, lamp);
        Order order = checkOutToBritain(6399);

        sendTo("IE", order).has("total", 5999);
        sendTo("GB", order).has("total", 6399);
    }

    @Test
    void freeShippingWaivesTheNewFeeButOpensNoCountry() {
        Product mug = product(1000, profile);
        shop.promotion("FREE_SHIPPING", mug).create();
        cart.add(1, mug);
        Order order = checkOutToBritain(1000);

        Answer moved = sendTo("FR", order).has("total", 1000).has("promotions/0/amount", 900);

        assertThat(moved.has("lines/0/title", "Sneaker").json().get("charges")).isEmpty();
        sendTo("US", order).isRefused("NOT_SHIPPED_THERE");
        sendTo("IE", order).is(200);
        sendTo("GB", order).has("total", 1000).has("promotions/0/amount", 400);
    }

    @Test
    void aProfileThatIsDeletedLeavesTheFeeAndTheCountryAsTheyAre() {
        Product mug = product(1000, profile);
        cart.add(1, mug);
        Order order = checkOutToBritain(1400);
        mug.saving("Mug without a profile").send().is(200);
        admin.request("DELETE", "/admin/shipping-profiles/" + profile).send().is(200);

        sendTo("FR", order).isRefused("NOT_SHIPPED_THERE");
        order.addressing().with("city", "\"Leeds\"").send().is(200);

        order.pay().read().has("total", 1400);
    }

    @Test
    void freeGoodsArePaidOnceTheirAddressShipsFreeToo() {
        Product sample = product(0, profile);
        cart.add(1, sample);
        Order order = checkOutToBritain(400);

        sendTo("IE", order).has("status", "PAID").has("total", 0);

        assertThat(sample.stock().sold()).isEqualTo(1);
    }

    private Product product(long price, String shippingProfile) {
        Product product = shop.product(5);
        product.saving("Sneaker")
                .with("price", String.valueOf(price))
                .with("shippingProfile", '"' + shippingProfile + '"')
                .send()
                .is(200);
        return product;
    }

    private Order checkOutToBritain(long total) {
        Checkout plain = cart.checkout(total);
        Request addressed =
                plain.request().with("shippingAddress", JsonMapper.shared().writeValueAsString(Order.ADDRESS));
        return new Checkout(ann, plain.promised(), addressed).succeeds();
    }
}
