package dev.doorbuster.system.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Admins manage shipping profiles, and give them to products and sales. */
class ProfileAdminTest extends ProfileTest {
    private final Request reading = admin.get("/admin/shipping-profiles/" + profile);
    private final Request deleting = admin.request("DELETE", "/admin/shipping-profiles/" + profile);

    @Test
    void aProfileIsReplacedListedAndDeleted() {
        saving(profile, "[{\"countries\": [\"de\", \" At\", \"DE\"], \"fee\": 490}, {\"fee\": 900, \"freeOver\": 0}]")
                .send()
                .is(200);

        Answer read = reading.send().is(200).has("name", profile).has("rates/1/freeOver", 0);
        assertThat(read.json().at("/rates/0/countries")).hasToString("[\"DE\",\"AT\"]");
        assertThat(admin.get("/admin/shipping-profiles").send().is(200).json().get("items"))
                .contains(read.json());
        saving(profile, RATES).body(read.body()).send().is(200);

        assertThat(deleting.send().is(200).json()).isEqualTo(read.json());
        reading.send().isNotFound();
        deleting.send().isNotFound();
    }

    @Test
    void badRatesAreRefusedByNameAndChangeNothing() {
        String before = reading.send().body();
        String many = "{\"fee\": 1, \"countries\": " + Collections.nCopies(250, "\"DE\"") + "}";

        Map.of(
                        "[]", "rates",
                        "[null]", "rates[0]",
                        "[{}]", "rates[0].fee",
                        "[{\"fee\": -1}]", "rates[0].fee",
                        "[{\"fee\": 1, \"freeOver\": -1}]", "rates[0].freeOver",
                        "[{\"fee\": 1, \"countries\": []}]", "rates[0].countries",
                        "[{\"fee\": 1, \"countries\": [null]}]", "rates[0].countries",
                        "[{\"fee\": 1}, {\"fee\": 1, \"countries\": [\"DE\", \"UK\"]}]", "rates[1].countries[1]")
                .forEach((rates, field) -> saving(profile, rates).send().isInvalid(field));
        saving(profile, Collections.nCopies(5, many).toString()).send().isInvalid("1000 countries");
        saving("-" + profile, RATES).send().isInvalid("name");

        assertThat(reading.send().body()).isEqualTo(before);
    }

    @Test
    void ofSeveralSavesOverOneReadOnlyTheFirstCounts() {
        String tag = reading.send().header("ETag");

        List<Answer> answers = Crowd.atOnce(
                4,
                i -> saving(profile, "[{\"fee\": " + i + "}]")
                        .header("If-Match", tag)
                        .send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 1L, "PRECONDITION_FAILED", 3L));
        deleting.header("If-Match", tag).send().is(412);
        deleting.header("If-Match", reading.send().header("ETag")).send().is(200);
        saving(profile, RATES).header("If-Match", "*").send().is(412);
    }

    @Test
    void aShopMayHaveAHundredProfiles() {
        int stored =
                admin.get("/admin/shipping-profiles").send().json().get("items").size();
        for (int i = stored; i < 99; i++) {
            Mysql.jdbc().update("INSERT INTO shipping_profiles (name, rates) VALUES (?, ?)", profile + "-" + i, RATES);
        }

        List<Answer> answers =
                Crowd.atOnce(3, i -> saving(profile + "-last-" + i, RATES).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 1L, "INVALID_REQUEST", 2L));
        saving(profile, RATES).send().is(200);
    }

    @Test
    void aProfileThatAProductNamesCannotBeDeleted() {
        Product product = shop.product(0);
        product.change("shippingProfile", profile);

        deleting.send().isRefused("IN_USE").has("sku", product.sku());
        product.saving("Without a profile").send().is(200);
        deleting.send().is(200);

        product.saving("Too late")
                .with("shippingProfile", '"' + profile + '"')
                .send()
                .isInvalid("shippingProfile");
        admin.get("/admin/products/" + product.sku()).send().has("title", "Without a profile");
    }

    @Test
    void aSaleNeedsItsProfileUntilItHasSettledAndNoOrderIsUnpaid() {
        Sale sale = shop.saleOf(2).with("shippingProfile", profile).create();
        deleting.send().isRefused("IN_USE");
        Order order = ann.buys(sale).stored();
        sale.end().is(200);
        sale.settles();

        assertThat(deleting.send().isRefused("IN_USE").text("detail")).contains(sale.id());
        order.cancel().is(200);
        deleting.send().is(200);
    }

    @Test
    void aProductsNewFieldsCountForItsTagAndOutliveAnImport() {
        Product product = shop.product(1);
        Request read = admin.get("/admin/products/" + product.sku());
        String plain = read.send().header("ETag");
        Map<String, Object> fields = Map.of("shippingProfile", profile, "merchantSku", "鞋 42/B", "perBuyerLimit", 2);

        fields.forEach((field, value) -> {
            product.change(field, value);
            assertThat(read.send().has(field, value).header("ETag")).isNotEqualTo(plain);
            admin.post("/admin/products/import")
                    .body("sku,title\n" + product.sku() + ",Imported\n")
                    .header("Content-Type", "text/csv")
                    .send()
                    .is(200);
            read.send().has("title", "Imported").has(field, value);
        });
        product.saving("Sneaker").with("perBuyerLimit", "0").send().isInvalid("perBuyerLimit");
        product.saving("Sneaker")
                .with("merchantSku", '"' + "x".repeat(129) + '"')
                .send()
                .isInvalid("merchantSku");
    }

    @Test
    void aSaleHasEitherAProfileOrAFixedFee() {
        shop.saleOf(1)
                .with("shippingProfile", profile + "-missing")
                .request()
                .send()
                .isInvalid("shippingProfile");
        shop.saleOf(1)
                .with("shippingProfile", profile)
                .with("shippingFee", 1)
                .request()
                .send()
                .isInvalid("shippingFee");
        Sale sale = shop.saleOf(1)
                .with("startsAt", Instant.now().plusSeconds(600))
                .with("shippingFee", 500)
                .create();

        sale.editing(Map.of("shippingProfile", profile)).send().isInvalid("shippingFee");
        sale.editing(Map.of("shippingProfile", profile + "-missing", "shippingFee", 0))
                .send()
                .isInvalid("shippingProfile");
        sale.editing(Map.of("shippingProfile", profile, "shippingFee", 0))
                .send()
                .is(200);
        sale.editing(Map.of("perBuyerLimit", 2))
                .send()
                .is(200)
                .has("shippingProfile", profile)
                .has("requiresAddress", true);

        Answer plain = sale.editing(Collections.singletonMap("shippingProfile", null))
                .send()
                .is(200);
        assertThat(plain.has("requiresAddress", false).json().has("shippingProfile"))
                .isFalse();
    }
}
