package dev.doorbuster.system.cart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.nimbusds.jwt.SignedJWT;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GuestCartTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Cart guestCart = shop.cartOf(Caller.guest());
    private final Product product = shop.product(100);

    @Test
    void aGuestsCartIsNobodyElsesNotEvenThatOfABuyerWithTheSameName() throws ParseException {
        guestCart
                .add(2, product)
                .changing(product, "quantity", 3)
                .send()
                .is(200)
                .has("total", 15_000);

        String name =
                SignedJWT.parse(guestCart.owner().token()).getJWTClaimsSet().getSubject();
        for (Caller other : List.of(Caller.guest(), Caller.named(name), Caller.named("g:" + name))) {
            assertThat(shop.cartOf(other).quantities()).isEmpty();
        }
    }

    @Test
    void mergingSumsQuantitiesBringsCouponsAndEmptiesTheGuestsCart() {
        Product other = shop.product(1);
        Promotion coupon = shop.amountOff(1000, other).coupon().create();
        cart.add(1, product);
        guestCart.add(2, product).add(1, other).enter(coupon);

        Answer merged = cart.merging(guestCart).send().is(200).has("coupons/0", coupon.code());

        assertThat(Cart.quantities(merged)).containsExactly(entry(product.sku(), 3), entry(other.sku(), 1));
        assertThat(guestCart.quantities()).isEmpty();
        cart.checkout(19_000).succeeds();
    }

    @Test
    void aMergeBeyondTheStockIsFlaggedAndCannotBeCheckedOut() {
        Product scarce = shop.product(10, 100);
        cart.add(10, scarce);
        guestCart.add(1, scarce);

        Answer merged = cart.merging(guestCart).send().is(200).has("lines/0/availability", "SHORT");

        assertThat(Cart.quantities(merged)).containsExactly(entry(scarce.sku(), 11));
        cart.checkout(1100).send().isRefused("INSUFFICIENT_STOCK");
    }

    @Test
    void mergesAtOnceAndAfterwardsAddOnceAndWhatTheGuestAddsLaterMergesToo() {
        for (int round = 1; round <= 5; round++) {
            guestCart.add(2, product);

            assertThat(outcomes(Crowd.atOnce(
                            6, i -> cart.device(i).merging(guestCart).send())))
                    .containsOnlyKeys("200");

            cart.merging(guestCart).send().is(200).has("lines/0/quantity", 2 * round);
        }
    }

    @Test
    void twoAccountsThatMergeOneGuestsCartAtOnceGetItsUnitsOnce() {
        List<Cart> accounts = List.of(cart.device(0), shop.cartOf(bob).device(1));
        for (int round = 1; round <= 10; round++) {
            guestCart.add(1, product);

            List<Answer> answers =
                    Crowd.atOnce(accounts, account -> account.merging(guestCart).send());

            assertThat(outcomes(answers).keySet()).contains("200").isSubsetOf("200", "MERGING");
            assertThat(accounts.stream().mapToInt(this::units).sum()).isEqualTo(round);
        }
    }

    @Test
    void whatAGuestAddsDuringAMergeIsRefusedOrKeptButNeverLost() {
        long accepted = 0;
        for (int round = 0; round < 10; round++) {
            List<Answer> answers = Crowd.atOnce(
                    5,
                    i -> (i == 0
                                    ? cart.device(0).merging(guestCart)
                                    : guestCart.device(i).adding(1, product))
                            .send());

            answers.get(0).is(200);
            Map<String, Long> additions = outcomes(answers.subList(1, answers.size()));
            assertThat(additions.keySet()).isSubsetOf("200", "MERGING");
            accepted += additions.getOrDefault("200", 0L);
            assertThat(units(cart) + units(guestCart)).isEqualTo(accepted);
        }
        assertThat(units(cart)).isPositive();
    }

    private int units(Cart of) {
        return of.quantities().getOrDefault(product.sku(), 0);
    }
}
