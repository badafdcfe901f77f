package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damages what the cart service has stored. The service, and everything else that it has stored, must go on working. */
class UnreadableDataTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(10);

    @Test
    void anUnreadablePromotionAppliesToNoCartStopsNoStartAndCanBeReplacedOrDeleted() throws IOException {
        shop.amountOff(100, product).create();
        List<Promotion> damaged = Stream.of(
                        "{'name':'n','type':'AMOUNT_OFF','amount':1,'endsAt':'+10000-01-01T04:59:59Z'}",
                        "{'name':'n','type':'OF_A_NEWER_RELEASE'}",
                        "{'name':'n','type':'AMOUNT_OFF'}",
                        "{'name':'n','type':'BUY_X_GET_Y','buy':0,'get':0}",
                        "{'name':'n','type':'TIERED','tiers':[null]}",
                        "{'name':'cut off",
                        "[]",
                        "")
                .map(this::promotionStoredAs)
                .toList();
        shop.amountOff(20, product).create();

        cart.add(1, product).soonShows("discount", 120);
        try (ExtraInstance started = ExtraInstance.of("cart", settings -> {})) {
            cart.at(started.awaitReady()).read().has("discount", 120);
        }
        cart.checkout(LIST_PRICE - 120).succeeds();

        assertThat(admin.get("/admin/promotions").sendUnchecked().is(200).body())
                .contains(damaged.stream().map(Promotion::id).toList());
        for (Promotion promotion : damaged.subList(1, damaged.size())) {
            admin.request("DELETE", "/admin/promotions/" + promotion.id())
                    .sendUnchecked()
                    .is(200);
        }
        damaged.get(0).replacing(shop.amountOff(3, product)).send().is(200);
        cart.add(1, product).soonShows("discount", 123);
    }

    @ParameterizedTest
    @CsvSource({"version,soon", "checkouts,many", ":OTHER,garbage", ":OTHER,1000 1 1", ":OTHER,0 1 1"})
    void aDamagedCartInRedisIsLoadedFromMysql(String field, String value) {
        Stores.awaitStored(cart.add(2, product));

        Redis.run(redis -> redis.hset(Stores.key(cart), field, value));

        assertThat(cart.quantities()).containsExactly(entry(product.sku(), 2));
        Stores.awaitStored(cart.add(1, product));
    }

    @Test
    void aDirtyCartThatIsNoHashDoesNotKeepOthersFromBeingStored() {
        Stores.awaitStored(cart.add(2, product));
        String key = Stores.key(cart);
        String dirty = key.replaceFirst(":cart:.*", ":dirty");

        Redis.run(redis -> {
            redis.set(key, "not a hash");
            redis.zadd(dirty, 0, Stores.owner(cart));
        });

        Stores.awaitStored(shop.cartOf(bob).add(1, product));
        Stores.awaitStored(cart);
        assertThat(cart.quantities()).containsExactly(entry(product.sku(), 2));
    }

    @Test
    void storedLinesBeyondTheLimitsAreLeftOutAndRemovedByTheNextEdit() {
        Stores.evict(cart.add(2, product));
        String owner = Stores.owner(cart);
        Mysql.jdbc()
                .update("INSERT INTO cart_items VALUES (?, 'many', 1000, 1, 1), (?, 'none', -1, 1, 1)", owner, owner);

        assertThat(cart.quantities()).containsExactly(entry(product.sku(), 2));

        Stores.awaitStored(cart.add(1, product));
        assertThat(Mysql.jdbc().queryForList("SELECT sku FROM cart_items WHERE owner = ?", String.class, owner))
                .containsExactly(product.sku());
    }

    @Test
    void aCheckoutWhoseOrderIsMissingDoesNotBlockTheNextOne() {
        cart.add(1, product);

        Mysql.jdbc()
                .update("INSERT INTO cart_checkouts (owner, n, order_id) VALUES (?, 1, 'lost')", Stores.owner(cart));

        cart.checkout(LIST_PRICE).succeeds();
        assertThat(cart.quantities()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"garbage", "{}", "null"})
    void aDamagedCopyOfAProductIsReadFromMysql(String copy) {
        Redis.run(redis -> redis.set(ProductCopies.key(product.sku()), copy));

        cart.adding(1, product).send().is(200).has("total", LIST_PRICE);
    }

    private Promotion promotionStoredAs(String definition) {
        Promotion promotion = shop.amountOff(1000, product).create();
        // The row gets its revision before the counter does, so that no instance can miss the change.
        Mysql.jdbc()
                .update(
                        "UPDATE promotions SET definition = ?, revision = (SELECT revision + 1 FROM promotion_revision)"
                                + " WHERE id = ?",
                        definition.replace('\'', '"'),
                        promotion.id());
        Mysql.jdbc().update("UPDATE promotion_revision SET revision = revision + 1");
        return promotion;
    }
}
