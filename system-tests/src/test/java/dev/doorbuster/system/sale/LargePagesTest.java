package dev.doorbuster.system.sale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Rows at the documented limits make pages shorter, not larger. They are planted, since the API would take minutes. */
class LargePagesTest extends ShopTest {
    private static final String NUMBERS =
            "WITH RECURSIVE d (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d WHERE n < 199) ";

    private final String name = Caller.unique("large");

    @AfterEach
    void removePlantedRows() {
        Mysql.jdbc().update("DELETE FROM orders WHERE buyer_id = ?", name);
        Mysql.jdbc().update("DELETE s, i FROM sales s JOIN sale_items i ON i.sale_id = s.id WHERE campaign = ?", name);
    }

    @Test
    void salesOfTwoHundredItemsWithTheLongestTexts() {
        plantEightSales("汉".repeat(255), "https://shop.example/" + "x".repeat(2027), null);
        isListedWholeInSmallPages(admin.get("/admin/sales?campaign=" + name), 8);
    }

    @Test
    void salesOfTwoHundredVariantsWithTheLongestOptions() {
        Map<String, String> options = IntStream.range(0, 6)
                .boxed()
                .collect(Collectors.toMap(number -> number + "汉".repeat(63), number -> "汉".repeat(128)));
        plantEightSales("Shirt", null, StoredLists.optionsJson(options));
        isListedWholeInSmallPages(admin.get("/admin/sales?campaign=" + name), 8);
    }

    @Test
    void cartsOrdersOfTwoHundredLines() {
        String lines = JsonMapper.shared()
                .writeValueAsString(Collections.nCopies(200, new OrderLine("x".repeat(64), 1, 1, 0)));
        Mysql.jdbc()
                .update(
                        """
                INSERT INTO orders (id, sale_id, sale_version, buyer_id, status, sku, quantity, unit_price, shipping_fee, currency,
                    created_ms, updated_ms, cart_lines)
                """ + NUMBERS
                                + "SELECT CONCAT(?, n), 'cart', 0, ?, 'CANCELLED', '', 0, 0, 0, 'USD', 1, 1, ? FROM d WHERE n < 130",
                        name,
                        name,
                        lines);

        isListedWholeInSmallPages(admin.get("/admin/orders?buyerId=" + name), 130);
    }

    private void plantEightSales(String title, @Nullable String imageUrl, @Nullable String options) {
        for (int i = 0; i < 8; i++) {
            String saleId = Ids.newSale();
            Mysql.jdbc().update("""
                    INSERT INTO sales (id, campaign, per_buyer_limit, starts_ms, ends_ms, payment_window_seconds, shipping_fee,
                        requires_address, currency, phase, version) VALUES (?, ?, 1, 1, 2, 1, 0, FALSE, 'USD', 'SETTLED', 1)""", saleId, name);
            Mysql.jdbc()
                    .update(
                            "INSERT INTO sale_items (sale_id, sku, ordinal, title, image_url, variant_options, price, list_price) "
                                    + NUMBERS + "SELECT ?, n, n, ?, ?, ?, 1, 1 FROM d",
                            saleId,
                            title,
                            imageUrl,
                            options);
        }
    }

    private static void isListedWholeInSmallPages(Request list, int count) {
        List<List<JsonNode>> pages = list.pages(1000);

        assertThat(pages)
                .hasSizeGreaterThan(1)
                .allSatisfy(page -> assertThat(page.toString().length()).isLessThan(PageQuery.MAX_BYTES * 3 / 2));
        assertThat(each("id", pages.stream().flatMap(List::stream).toList()))
                .doesNotHaveDuplicates()
                .hasSize(count);
    }
}
