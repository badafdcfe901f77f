package dev.doorbuster.system.cart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CartEditingTest extends ShopTest {
    @Test
    void shoppersWhoReadAtOnceEachGetTheirOwnCart() {
        Product stocked = shop.product(100);
        // Every third has never had a cart, and so is not in Redis.
        List<Cart> carts = Crowd.atOnce(
                60,
                i -> i % 3 == 0
                        ? shop.cartOf(Caller.buyer())
                        : shop.cartOf(Caller.buyer()).add(i, stocked));

        List<Integer> quantities = Crowd.atOnce(carts, each -> each.quantities().getOrDefault(stocked.sku(), 0));

        assertThat(quantities)
                .isEqualTo(
                        IntStream.range(0, 60).mapToObj(i -> i % 3 == 0 ? 0 : i).toList());
    }

    private final Cart cart = shop.cartOf(ann);
    private final Product shoe = shop.product(5, 2000);
    private final Product sock = shop.product(5, 300);

    @Test
    void aNewCartIsEmptyWhateverOthersHaveInTheirs() {
        shop.cartOf(bob).add(1, shoe);

        Answer empty = cart.read().has("version", 0).has("total", 0).has("currency", "USD");

        assertThat(Cart.quantities(empty)).isEmpty();
        assertThat(empty.header("Cache-Control")).contains("no-store");
    }

    @Test
    void linesKeepTheOrderOfAddingAndEachEditAnswersWithANewerCart() {
        List<Answer> answers = Stream.of(
                        cart.adding(1, sock),
                        cart.adding(1, shoe),
                        cart.adding(2, sock),
                        cart.changing(shoe, "quantity", 4),
                        cart.removing(sock),
                        cart.adding(1, sock))
                .map(edit -> edit.send().is(200))
                .toList();

        assertThat(answers)
                .map(answer -> answer.number("total"))
                .containsExactly(300L, 2300L, 2900L, 8900L, 8000L, 8300L);
        assertThat(answers).map(answer -> answer.number("version")).isSorted().doesNotHaveDuplicates();
        assertThat(Cart.quantities(answers.get(2))).containsExactly(entry(sock.sku(), 3), entry(shoe.sku(), 1));
        assertThat(cart.quantities()).containsExactly(entry(shoe.sku(), 4), entry(sock.sku(), 1));
        assertThat(shoe.stock().available()).as("a cart reserves nothing").isEqualTo(5);
    }

    @Test
    void anUnselectedLineIsOutsideTheSumsUntilMoreOfItIsAdded() {
        shop.percentOff(10, shoe, sock).create();
        cart.add(1, shoe).addUnselected(2, sock);

        cart.soonShows(shown -> shown.has("subtotal", 2000)
                .has("discount", 200)
                .has("total", 1800)
                .has("lines/1/selected", false)
                .has("lines/1/discount", 0)
                .has("lines/1/total", 600));

        cart.changing(sock, "quantity", 1).send().has("lines/1/selected", false);
        cart.adding(1, sock).send().has("lines/1/selected", true).has("total", 2340);
    }

    @Test
    void aMissingLineCanBeRemovedButNotChanged() {
        cart.add(1, shoe);

        cart.changing(sock, "quantity", 1).send().isNotFound();
        cart.changing(sock, "selected", true).send().isNotFound();

        assertThat(Cart.quantities(cart.removing(sock).send().is(200))).containsOnlyKeys(shoe.sku());
    }

    @Test
    void anEditWithAnOlderVersionIsRefused() {
        String old = cart.adding(1, shoe).send().text("version");
        Cart.Contents before = cart.add(1, sock).contents();

        for (Request edit : List.of(cart.changing(shoe, "quantity", 2), cart.removing(shoe))) {
            edit.header("If-Match", old).send().isRefused(412, "PRECONDITION_FAILED");
        }
        assertThat(cart.contents()).isEqualTo(before);

        String next = cart.changing(shoe, "quantity", 2)
                .header("If-Match", String.valueOf(before.version()))
                .send()
                .is(200)
                .text("version");
        cart.removing(sock).header("If-Match", '"' + next + '"').send().is(200);
        cart.changing(shoe, "quantity", 3).header("If-Match", "*").send().is(200);
        assertThat(cart.quantities()).containsExactly(entry(shoe.sku(), 3));
    }

    @Test
    void ofDevicesThatEditOneVersionAtOnceOneWins() {
        String version = cart.adding(1, shoe).send().text("version");

        List<Answer> answers = Crowd.atOnce(
                4,
                i -> cart.device(i)
                        .changing(shoe, "quantity", i + 2)
                        .header("If-Match", version)
                        .send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 1L, "PRECONDITION_FAILED", 3L));
        cart.read()
                .has(
                        "lines/0/quantity",
                        2 + answers.stream().map(Answer::status).toList().indexOf(200));
    }
}
