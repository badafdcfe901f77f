package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CartStorageTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(10);

    @Test
    void additionsAtOnceOverTwoInstancesAreAllThereBeforeAndAfterAnEviction() {
        List<Product> others = Crowd.atOnce(20, i -> shop.product(1));

        Crowd.atOnce(30, i -> cart.device(i).add(1, i < 20 ? others.get(i) : product));

        Map<String, Integer> before = cart.quantities();
        assertThat(before).hasSize(21).containsEntry(product.sku(), 10);
        Stores.evict(cart);
        assertThat(cart.quantities()).containsExactlyEntriesOf(before);
    }

    @Test
    void selectionsCouponsRemovalsAndTheVersionOutliveAnEviction() {
        Product removed = shop.product(1);
        Promotion coupon = shop.amountOff(1000, product).coupon().create();
        Stores.awaitStored(cart.add(1, removed).add(2, product));
        cart.addUnselected(1, shop.product(1))
                .enter(coupon)
                .removing(removed)
                .send()
                .is(200);
        Cart.Contents before = cart.contents();

        Stores.evict(cart);

        assertThat(cart.contents()).isEqualTo(before);
        cart.soonShows("total", 9000);
    }

    @Test
    void editsThatFindTheCartEvictedAllBuildOnTheStoredOne() {
        Stores.evict(cart.add(2, product));

        Crowd.atOnce(8, i -> cart.device(i).add(1, product));

        assertThat(cart.quantities()).containsExactly(entry(product.sku(), 10));
    }

    @Test
    void boughtLinesDoNotComeBackFromMysqlAndAreNotTakenOutTwice() {
        Stores.awaitStored(cart.add(1, product));
        cart.checkout(LIST_PRICE).succeeds();

        Stores.evict(cart);
        assertThat(cart.quantities()).isEmpty();

        Stores.evict(cart.add(1, product));
        cart.checkout(LIST_PRICE).succeeds();
    }

    @Test
    void buyersWhoseNamesOnlyLookAlikeHaveCartsOfTheirOwn() {
        String prefix = Caller.unique("b");
        List<Cart> carts = Stream.of(
                        "zoe", "Zoe", "zoe ", "😀", "😁", "a:b|c,\"d\" {e}\\\n", "李".repeat(128 - prefix.length()))
                .map(name -> shop.cartOf(Caller.named(prefix + name)))
                .toList();
        Crowd.atOnce(carts.size(), i -> carts.get(i).add(i + 1, product));

        carts.forEach(Stores::evict);

        assertThat(carts).map(each -> each.quantities().get(product.sku())).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }
}
