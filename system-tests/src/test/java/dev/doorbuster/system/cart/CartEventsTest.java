package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.CartEvents;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CartEventsTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(100);

    @Test
    void everyDeviceSeesEveryKindOfChangeWhicheverInstanceMadeIt() {
        Promotion coupon = shop.amountOff(1000, product).coupon().create();
        Cart guestCart = shop.cartOf(Caller.guest()).add(1, product);
        try (CartEvents throughGateway = cart.follow();
                CartEvents first = cart.device(0).follow();
                CartEvents second = cart.device(1).follow()) {
            Consumer<Answer> allSee =
                    shown -> Stream.of(throughGateway, first, second).forEach(events -> events.soonShows(shown));
            allSee.accept(cart.read());

            allSee.accept(cart.device(0).adding(1, product).send());
            allSee.accept(cart.device(1).changing(product, "quantity", 2).send());
            allSee.accept(cart.device(0).merging(guestCart).send());
            List.of(0, 1).forEach(device -> guestCart.device(device).enter(coupon));
            allSee.accept(cart.device(1).entering(coupon.code()).send());
            cart.device(0).checkout(14_000).succeeds();
            allSee.accept(cart.read().has("total", 0));
        }
    }

    @Test
    void afterManyEditsAtOnceTheLastEventIsTheNewestCartAndNoneWentBack() {
        try (CartEvents events = cart.follow()) {
            Crowd.atOnce(30, i -> cart.device(i).add(1, product));

            events.soonShows(cart.read().has("lines/0/quantity", 30));
            assertThat(events.carts()).map(shown -> shown.number("version")).isSorted();
        }
    }

    @Test
    void aGuestHearsOfTheirOwnCartOnly() {
        Cart guestCart = shop.cartOf(Caller.guest());
        try (CartEvents events = guestCart.follow()) {
            events.soonShows(guestCart.read());

            cart.add(7, product);
            events.soonShows(guestCart.adding(1, product).send());

            assertThat(events.carts()).map(shown -> shown.number("total")).containsOnly(0L, 5000L);
        }
    }

    @Test
    void anEleventhStreamOfACartEndsItsOldest() {
        Cart device = cart.device(0);
        List<CartEvents> streams = Stream.generate(device::follow).limit(11).toList();
        try {
            eventually(() -> assertThat(streams.get(0).hasEnded()).isTrue());
            Answer edited = device.adding(1, product).send();
            streams.subList(1, 11).forEach(stream -> stream.soonShows(edited));
        } finally {
            streams.forEach(CartEvents::close);
        }
    }
}
