package dev.doorbuster.system.api;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Redis;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Two admins edit the same thing, and the later save does not undo the earlier one. */
class IfMatchTest extends ShopTest {
    private static final String STALE = "PRECONDITION_FAILED";

    @Test
    void aProductIsSavedOverWhatWasReadOnly() {
        Product product = shop.product(5);
        onlyTheFirstSaveCounts(number -> product.saving("Title " + number));
    }

    @Test
    void aChangeOfStockIsNoConflictAndIsNeverHiddenBehindTheTag() {
        Product product = shop.product(5);
        Request read = admin.get("/admin/products/" + product.sku());
        String tag = read.send().header("ETag");
        product.adjustment(2).send().is(200);

        Answer later = read.header("If-None-Match", tag).send().is(200);
        assertThat(later.json().at("/stock/available").asInt()).isEqualTo(7);
        product.saving("Renamed").header("If-Match", tag).send().is(200);
    }

    @Test
    void aConditionalSaveCreatesNoProduct() {
        Product missing = new Product(Caller.unique("SKU"), admin);
        missing.saving("New").header("If-Match", "*").send().isRefused(412, STALE);
        admin.get("/admin/products/" + missing.sku()).send().isNotFound();
    }

    @Test
    void aPromotionIsSavedOrDeletedOverWhatWasReadOnly() {
        Product product = shop.product(5);
        Promotion promotion = shop.amountOff(100, product).create();
        Request read = admin.get("/admin/promotions/" + promotion.id());
        String first = read.send().header("ETag");
        onlyTheFirstSaveCounts(number -> promotion.replacing(shop.amountOff(200 + number, product)));

        Request delete = admin.request("DELETE", read.path().replace("/api/v1", ""));
        delete.header("If-Match", first).send().isRefused(412, STALE);
        delete.header("If-Match", read.send().header("ETag")).send().is(200);
    }

    @Test
    void aSaleIsEditedOverWhatWasReadOnly() {
        Sale sale = scheduledSale();
        onlyTheFirstSaveCounts(number -> sale.editing(Map.of("perBuyerLimit", 2 + number)));
    }

    @Test
    void aNewSaleComesWithItsTag() {
        SaleDraft draft = shop.saleOf(1);
        String tag = draft.request().send().is(201).header("ETag");
        assertThat(draft.create().read().header("ETag")).startsWith("\"").isEqualTo(tag);
    }

    @Test
    void anAdjustmentOfASaleIsAConflictAndAPauseIsNone() {
        Sale sale = scheduledSale();
        Request edit = sale.editing(Map.of("perBuyerLimit", 2))
                .header("If-Match", sale.read().header("ETag"));
        sale.adjustment(1).send().is(200);
        edit.send().isRefused(412, STALE);

        String tag = sale.read().has("perBuyerLimit", 1).header("ETag");
        sale.pause().is(200);
        edit.header("If-Match", tag).send().is(200);
    }

    @Test
    void soldUnitsAreNeverHiddenBehindTheTagOfASale() {
        Sale sale = shop.saleOf(2).create();
        String tag = sale.read().header("ETag");
        ann.buys(sale).stored();

        Answer later = admin.get("/admin/sales/" + sale.id())
                .header("If-None-Match", tag)
                .send()
                .is(200);
        assertThat(later.has("items/0/percentSold", 50).header("ETag")).isEqualTo(tag);
    }

    @Test
    void anAddressIsSavedOverWhatWasReadOnly() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        String path = "/admin/orders/" + order.id();
        Request save = admin.put(path + "/shipping-address").json(Order.ADDRESS);
        onlyTheFirstSaveCounts(admin.get(path), number -> save.with("line2", "\"Flat " + number + "\""));
    }

    @Test
    void aShipmentIsSavedOverWhatWasReadOnly() {
        Order order = ann.buys(shop.saleOf(1).create()).pay();
        onlyTheFirstSaveCounts(admin.get("/admin/orders/" + order.id()), number -> shipping(order, number));
    }

    @Test
    void anOrdersTagCoversItsAddressAndShipmentAndHidesNoPayment() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Request read = admin.get("/admin/orders/" + order.id());
        String withoutAddress = read.send().header("ETag");
        order.addressing().send().is(200);
        String addressed = read.send().header("ETag");
        order.pay();
        read.header("If-None-Match", addressed).send().is(200).has("status", "PAID");

        shipping(order, 1).header("If-Match", withoutAddress).send().isRefused(412, STALE);
        shipping(order, 2).header("If-Match", addressed).send().is(200);
        for (String routes : List.of("/admin/orders/", "/orders/")) {
            admin.put(routes + order.id() + "/shipping-address")
                    .json(Order.ADDRESS)
                    .with("city", "\"Bath\"")
                    .header("If-Match", addressed)
                    .send()
                    .isRefused(412, STALE);
        }
        order.read().has("shippingAddress/city", "London").has("shipment/trackingNumber", "T2");
    }

    @Test
    void theLimitsAreSavedOverWhatWasReadOnly() {
        Request save = admin.put("/admin/limits");
        String before = admin.get("/admin/limits").send().body();
        try {
            onlyTheFirstSaveCounts(number -> save.body(before).with("admission/minBuyers", "90000" + number));
        } finally {
            save.body(before).send().is(200);
        }
    }

    @Test
    void theBlockListIsSavedOverWhatWasReadOnlyEvenIfAnotherGatewayHasJustChangedIt() {
        Request read = admin.get("/admin/blocklist");
        Request save = admin.put("/admin/blocklist");
        try {
            onlyTheFirstSaveCounts(number -> save.json(Map.of("buyers", List.of("blocked-" + number))));

            String tag = read.send().header("ETag");
            Redis.run(redis -> redis.set("doorbuster:blocklist", "{\"buyers\": [\"mallory\"]}"));
            save.body("{}").header("If-Match", tag).send().isRefused(412, STALE);
            eventually(() -> assertThat(read.send().body()).contains("mallory"));
        } finally {
            save.body("{}").send().is(200);
        }
    }

    private Sale scheduledSale() {
        return shop.saleOf(1, List.of(shop.product(2)))
                .with("startsAt", Instant.now().plusSeconds(300).toString())
                .create();
    }

    private Request shipping(Order order, int number) {
        return admin.put("/admin/orders/" + order.id() + "/shipment")
                .json(Map.of("carrier", "DHL", "trackingNumber", "T" + number));
    }

    private void onlyTheFirstSaveCounts(IntFunction<Request> saving) {
        Request any = saving.apply(0);
        onlyTheFirstSaveCounts(new Request(any.host(), "GET", any.path(), any.headers(), ""), saving);
    }

    /** Each number gives a save of other content. */
    private void onlyTheFirstSaveCounts(Request read, IntFunction<Request> saving) {
        String first = read.send().is(200).header("ETag");

        List<Answer> answers = Crowd.atOnce(
                8, number -> saving.apply(number).header("If-Match", first).send());
        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 1L, STALE, 7L));
        String second = read.send().header("ETag");
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 200)
                .extracting(answer -> answer.header("ETag"))
                .containsExactly(second);

        saving.apply(8).header("If-Match", second.replace("\"", "")).send().isInvalid("If-Match");
        saving.apply(8).header("If-Match", first + ", W/" + second).send().is(200);
        saving.apply(9).header("If-Match", "*").send().is(200);
        saving.apply(0).send().is(200);
    }
}
