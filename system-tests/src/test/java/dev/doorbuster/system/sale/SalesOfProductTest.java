package dev.doorbuster.system.sale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An admin who hides a product must learn which sales still sell it. */
class SalesOfProductTest extends ShopTest {
    @Test
    void theListHasOnlyTheSalesWithThatProductNewestFirst() {
        Product shirt = shop.product(3);
        Sale ended = shop.saleOf(1, List.of(shirt)).create();
        ended.end().is(200);
        Sale open = shop.saleOf(1, List.of(shop.product(1), shirt)).create();
        shop.saleOf(1).create();
        Sale scheduled = shop.saleOf(1, List.of(shirt))
                .with("startsAt", Instant.now().plusSeconds(300).toString())
                .create();

        String query = "sku=" + shirt.sku();
        assertThat(ids(query)).containsExactly(scheduled.id(), open.id(), ended.id());
        assertThat(ids(query + "&state=OPEN")).containsExactly(open.id());
        assertThat(ids(query + "&state=SCHEDULED")).containsExactly(scheduled.id());
        assertThat(ids(query + "&campaign=another")).isEmpty();
        assertThat(ids(query + "-unknown")).isEmpty();
        assertThat(admin.get("/admin/sales?" + query).pages(2)).map(List::size).containsExactly(2, 1);
        admin.get("/admin/sales?" + query + "&state=OPEN").send().has("items/0/items/1/sku", shirt.sku());
    }

    @Test
    void aMalformedSkuIsRefused() {
        admin.get("/admin/sales?sku=a%20b").send().isInvalid("sku");
    }

    private List<String> ids(String query) {
        return admin.get("/admin/sales?" + query).items().stream()
                .map(sale -> sale.get("id").asString())
                .toList();
    }
}
