package dev.doorbuster.system.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The facts from which a page tells the shopper what has gone wrong, and at which line. */
class CartNoticesTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(2000);

    @Test
    void aMergeThatTrimsKeepsWhatFitsAndNamesTheRest() {
        Product other = shop.product(1);
        Cart guests = shop.cartOf(Caller.guest()).add(500, product).add(1, other);
        cart.add(600, product).merging(guests).send().isInvalid("quantity").has("sku", product.sku());

        Answer merged = cart.merging(guests).with("trim", "true").send().is(200);

        assertThat(Cart.quantities(merged)).isEqualTo(Map.of(product.sku(), 999, other.sku(), 1));
        merged.has("trimmed/lines/0/sku", product.sku())
                .has("trimmed/lines/0/wanted", 1100)
                .has("trimmed/lines/0/quantity", 999);
        assertThat(merged.json().at("/trimmed/lines")).hasSize(1);
        assertThat(guests.quantities()).isEmpty();
        assertThat(cart.merging(guests)
                        .with("trim", "true")
                        .send()
                        .is(200)
                        .json()
                        .has("trimmed"))
                .isFalse();
    }

    @Test
    void aRefusalNamesItsLineAndWhatIsLeft() {
        cart.add(3, product)
                .adding(999, product)
                .send()
                .isInvalid("quantity")
                .has("sku", product.sku())
                .has("available", 999);
        assertThat(cart.read().json().at("/lines/0").has("available")).isFalse();
        product.adjustment(-1999).send().is(200);

        cart.soonShows(shown -> shown.has("lines/0/availability", "SHORT").has("lines/0/available", 1));
        cart.checkout(15_000)
                .send()
                .isRefused("INSUFFICIENT_STOCK")
                .has("sku", product.sku())
                .has("available", 1);
        cart.changing(product, "quantity", 60)
                .send()
                .isRefused("INSUFFICIENT_STOCK")
                .has("available", 1);

        product.change("active", false);
        cart.checkout(15_000)
                .send()
                .isRefused("NOT_FOR_SALE")
                .has("sku", product.sku())
                .has("available", 0);
    }

    @Test
    void aUsedUpCouponIsNamedByItsCodeBesideAnAutomaticPromotion() {
        shop.percentOff(10, product).create();
        Promotion coupon =
                shop.amountOff(500, product).coupon().with("maxUses", 1).create();
        cart.add(1, product).enter(coupon).read().has("promotions/1/code", coupon.code());

        shop.cartOf(bob).add(1, product).enter(coupon).checkout(4000).succeeds();

        cart.read().has("total", 4500).has("notApplied/0/code", coupon.code()).has("notApplied/0/reason", "EXHAUSTED");
    }

    @Test
    void fullWidthAndInvisibleCharactersMakeNoDifferenceToACode() {
        String suffix = Caller.unique("").toUpperCase(Locale.ROOT);
        Promotion coupon =
                shop.amountOff(7, product).with("code", "ｓａｌｅ\u200b11" + suffix).create();
        admin.get("/admin/promotions/" + coupon.id()).send().has("code", "SALE11" + suffix);
        shop.amountOff(1, product)
                .with("code", "SALE１１" + suffix)
                .request()
                .send()
                .isRefused("CODE_TAKEN");
        cart.add(1, product);

        for (String typed : List.of("sale11", "ＳＡＬＥ１１", "\u200bSALE11\u2060")) {
            String inPath = URLEncoder.encode(typed + suffix, StandardCharsets.UTF_8);
            cart.entering(inPath).send().is(200).has("discount", 7).has("coupons/0", "SALE11" + suffix);
            cart.withdrawing(inPath).send().is(200).has("discount", 0);
        }
    }
}
