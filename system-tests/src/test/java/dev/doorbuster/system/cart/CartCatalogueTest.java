package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CartCatalogueTest extends ShopTest {
    private static final String AVAILABILITY = "lines/0/availability";

    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(3);

    @Test
    void stockIsCheckedForTheWholeLine() {
        Cart.Contents before = cart.add(2, product).contents();

        cart.adding(2, product).send().isRefused("INSUFFICIENT_STOCK");
        cart.changing(product, "quantity", 4).send().isRefused("INSUFFICIENT_STOCK");
        cart.adding(1, shop.product(0)).send().isRefused("INSUFFICIENT_STOCK");

        assertThat(cart.contents()).isEqualTo(before);
        cart.adding(1, product).send().is(200).has(AVAILABILITY, "IN_STOCK");
    }

    @Test
    void availabilityFollowsTheStockAndAShortLineCanStillBeLowered() {
        cart.add(3, product).soonShows(AVAILABILITY, "IN_STOCK");

        product.adjustment(-2).send().is(200);
        cart.soonShows(AVAILABILITY, "SHORT");
        cart.changing(product, "quantity", 2).send().is(200).has(AVAILABILITY, "SHORT");

        shop.cartOf(bob).add(1, product).checkout(LIST_PRICE).succeeds();
        cart.soonShows(AVAILABILITY, "OUT_OF_STOCK");
        cart.changing(product, "selected", false).send().is(200);

        product.adjustment(2).send().is(200);
        cart.soonShows(AVAILABILITY, "IN_STOCK");
    }

    @ParameterizedTest
    @CsvSource({"active, false", "saleOnly, true"})
    void aProductThatIsNotForSaleIsFlaggedAndNeitherAddedNorOrdered(String field, boolean value) {
        cart.add(1, product).add(1, shop.product(1)).soonShows(AVAILABILITY, "IN_STOCK");

        product.change(field, value);

        cart.checkout(2 * LIST_PRICE).send().isRefused("NOT_FOR_SALE");
        cart.soonShows(AVAILABILITY, "UNAVAILABLE");
        shop.cartOf(bob).adding(1, product).send().isRefused("NOT_FOR_SALE");
        cart.changing(product, "selected", false).send().is(200);
        cart.checkout(LIST_PRICE).succeeds();
    }

    @Test
    void aChangedProductShowsOnBothInstancesThoughTheCartHasNotChanged() {
        String title = "<b>靴</b> \"😀\"\n";
        long version = cart.add(2, product)
                .soonShows("total", 2 * LIST_PRICE)
                .contents()
                .version();

        product.saving(title)
                .with("price", "700")
                .with("imageUrl", "\"/shoe.png\"")
                .send()
                .is(200);

        cart.soonShows(shown -> shown.has("lines/0/title", title)
                .has("lines/0/imageUrl", "/shoe.png")
                .has("total", 1400)
                .has("version", version));
    }

    @Test
    void aSkuThatWasUnknownCanBeAddedOnceItsProductExists() {
        Product coming = new Product(Caller.unique("sku"), admin);
        List<Request> additions =
                List.of(cart.device(0).adding(1, coming), cart.device(1).adding(1, coming));
        additions.forEach(adding -> adding.send().isNotFound());

        coming.saving("Sandal").send().is(201);
        coming.adjustment(2).send().is(200);

        additions.forEach(adding -> eventually(() -> adding.send().is(200)));
        cart.read().has("lines/0/title", "Sandal").has("lines/0/quantity", 2);
    }

    @Test
    void checkoutChargesTheStoredPriceThoughNoCacheWasToldOfIt() {
        cart.add(1, product).soonShows("total", LIST_PRICE);

        Mysql.jdbc().update("UPDATE products SET price = 6000 WHERE sku = ?", product.sku());

        cart.checkout(LIST_PRICE).send().isRefused("PRICE_CHANGED");
        cart.checkout(6000).succeeds().read().has("total", 6000);
    }
}
