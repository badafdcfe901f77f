package dev.doorbuster.system.api;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PagingTest extends ShopTest {
    @Test
    void ordersComeNewestFirstAndANewOneDoesNotShiftLaterPages() {
        Sale sale = shop.saleOf(6).limit(6).create();
        List<String> newestFirst = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            newestFirst.add(0, ann.buys(sale).stored().id());
        }

        for (Request list : List.of(ann.get("/orders"), admin.get("/admin/orders?saleId=" + sale.id()))) {
            assertThat(list.pages(2).stream().map(page -> each("id", page)))
                    .containsExactly(newestFirst.subList(0, 2), newestFirst.subList(2, 4), newestFirst.subList(4, 5));
        }

        String cursor = ann.get("/orders?limit=2").send().text("nextCursor");
        ann.buys(sale).stored();
        assertThat(ann.get("/orders?limit=2&cursor=" + cursor).send().text("items/0/id"))
                .isEqualTo(newestFirst.get(2));
    }

    @Test
    void ordersFromCartsAndSalesAreOneList() {
        Product product = shop.product(2);
        Cart cart = shop.cartOf(ann);
        Order first = cart.add(1, product).checkout(Product.LIST_PRICE).succeeds();
        Order second = ann.buys(shop.saleOf(1).create()).stored();
        Order third = cart.add(1, product).checkout(Product.LIST_PRICE).succeeds();

        assertThat(ann.get("/orders").pages(2).stream().map(page -> each("id", page)))
                .containsExactly(List.of(third.id(), second.id()), List.of(first.id()));
    }

    @Test
    void smallPagesHoldWhatOneLargePageHolds() {
        String campaign = Caller.unique("campaign");
        Product product = shop.product(3);
        Payment stray = new Payment(Caller.unique("order"), "", 1, "USD");
        for (int i = 0; i < 3; i++) {
            shop.percentOff(10, shop.product(0)).create();
            shop.saleOf(1, List.of(product)).with("campaign", campaign).create();
            new Payment(stray.orderId(), Caller.unique("payment"), 1, "USD").succeeds();
        }

        pagesAgree(visitor.get("/products"), "sku");
        pagesAgree(visitor.get("/sales?campaign=" + campaign), "id");
        pagesAgree(admin.get("/admin/sales"), "id");
        pagesAgree(admin.get("/admin/refunds?orderId=" + stray.orderId()), "id");
        pagesAgree(admin.get("/admin/promotions"), "id");
        pagesAgree(product.movements(), "id");
    }

    private static void pagesAgree(Request list, String idField) {
        eventually(() -> {
            List<String> all = each(idField, list.items());
            List<List<JsonNode>> pages = list.pages(Math.max(1, all.size() / 3));
            assertThat(pages.size()).as("pages of %s", list).isGreaterThanOrEqualTo(3);
            assertThat(pages.stream().flatMap(page -> each(idField, page).stream()))
                    .doesNotHaveDuplicates()
                    .containsExactlyElementsOf(all);
        });
    }
}
