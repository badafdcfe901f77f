package dev.doorbuster.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Text that shows as nothing is blank. */
class InvisibleTextTest extends ShopTest {
    private static final List<String> INVISIBLE = Stream.of(
                    "\u00A0\u00A0",
                    "\u200B",
                    "\u3000 \u202F",
                    "\uFEFF\u2060\u200D",
                    "\u3164",
                    "\u2800",
                    "\uFE0F",
                    "\u00AD")
            .map(text -> '"' + text + '"')
            .toList();

    @Test
    void anAddressNeedsSomethingToPrintInEachRequiredField() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Request unbatched = order.addressing().at(TestStack.instance("order", 0));

        INVISIBLE.forEach(text -> unbatched.with("name", text).send().isInvalid("name must not be blank"));
        Order.ADDRESS
                .keySet()
                .forEach(field ->
                        order.addressing().with(field, INVISIBLE.get(0)).send().isInvalid(field));

        assertThat(order.read().json().has("shippingAddress")).isFalse();
        order.addressing()
                .with("name", "\"\u00A0李\"")
                .with("city", "\"🏠\"")
                .send()
                .is(200);
    }

    @Test
    void soDoesEveryOtherTextThatMayNotBeBlank() {
        Product product = shop.product(1);

        product.saving("Sneaker").with("title", INVISIBLE.get(0)).send().isInvalid("title");
        product.adjustment(1).with("reason", INVISIBLE.get(1)).send().isInvalid("reason");
        shop.amountOff(1, product)
                .request()
                .with("name", INVISIBLE.get(1))
                .send()
                .isInvalid("name");
    }

    @Test
    void suchAnAddressThatIsStoredAlreadyStillOpensAndCanBeMended() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Mysql.jdbc()
                .update(
                        "UPDATE orders SET shipping_address = ? WHERE id = ?",
                        order.addressing().with("name", INVISIBLE.get(0)).body(),
                        order.id());

        order.read().has("shippingAddress/name", "\u00A0\u00A0");
        order.addressing().send().is(200).has("shippingAddress/name", "Ada Lovelace");
    }
}
