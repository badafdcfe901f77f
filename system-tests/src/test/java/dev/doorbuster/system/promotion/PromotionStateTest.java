package dev.doorbuster.system.promotion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PromotionStateTest extends ShopTest {
    private final Product product = shop.product(5);

    @Test
    void aPromotionSaysWhetherItCanApply() {
        Promotion once = shop.amountOff(1, product).with("maxUses", 1).create();
        String tag = read(once).has("state", "ACTIVE").has("codes", 0).header("ETag");

        shop.cartOf(ann).add(1, product).checkout(4999).succeeds();

        assertThat(read(once).has("state", "USED_UP").header("ETag")).isEqualTo(tag);
        read(shop.amountOff(1, product).with("startsAt", "2999-01-01T00:00:00Z").create())
                .has("state", "SCHEDULED");
        read(shop.amountOff(1, product).with("endsAt", "2020-01-01T00:00:00Z").create())
                .has("state", "ENDED");
    }

    @Test
    void aSkuThatNoProductHasIsNamedAndTheAnswerCanBeSavedAsItIs() {
        String typo = Caller.unique("typo");
        Promotion promotion = shop.amountOff(1, product)
                .with("skus", List.of(product.sku(), typo))
                .create();
        Answer read = read(promotion);
        assertThat(read.json().get("unknownSkus")).map(JsonNode::asString).containsExactly(typo);

        Answer saved = admin.put("/admin/promotions/" + promotion.id())
                .header("If-Match", read.header("ETag"))
                .body(read.body())
                .send()
                .is(200);

        assertThat(saved.json()).isEqualTo(read.json());
        assertThat(promotion
                        .replacing(shop.amountOff(1, product))
                        .send()
                        .is(200)
                        .json()
                        .has("unknownSkus"))
                .isFalse();
    }

    @Test
    void aCouponThatWasStoredWithAFullWidthCodeAndAnInvisibleNameStillApplies() {
        String suffix = Caller.unique("").toUpperCase(Locale.ROOT);
        Promotion coupon =
                shop.amountOff(7, product).with("code", "OLD" + suffix).create();
        Mysql.jdbc().update("""
                UPDATE promotions SET code = REPLACE(code, 'OLD', 'ＯＬＤ'),
                    definition = REPLACE(REPLACE(definition, 'OLD', 'ＯＬＤ'), 'Offer', ?),
                    revision = 1 + (SELECT revision FROM promotion_revision) WHERE id = ?""", "\u00a0", coupon.id());
        Mysql.jdbc().update("UPDATE promotion_revision SET revision = revision + 1");

        shop.cartOf(ann).add(1, product).enter(coupon).soonShows("promotions/0/code", "ＯＬＤ" + suffix);

        shop.amountOff(1, product).with("code", coupon.code()).request().send().isRefused("CODE_TAKEN");
    }

    private Answer read(Promotion promotion) {
        return admin.get("/admin/promotions/" + promotion.id()).send().is(200);
    }
}
