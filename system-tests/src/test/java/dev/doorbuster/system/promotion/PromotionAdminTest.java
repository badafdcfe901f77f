package dev.doorbuster.system.promotion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.PromotionDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PromotionAdminTest extends ShopTest {
    private final Product product = shop.product(5);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PERCENT_OFF | {"percent": 12.5, "maxDiscount": 700}
            AMOUNT_OFF  | {"amount": 30, "minSubtotal": 200, "repeat": true, "stop": true, "priority": -5}
            TIERED      | {"tiers": [{"minSubtotal": 900, "amount": 90}, {"minSubtotal": 0, "amount": 1}], "group": "g"}
            BUY_X_GET_Y | {"buy": 2, "get": 1, "name": " <b>三件</b> 👟 ", "endsAt": "2020-01-01T00:00:00Z"}
            """)
    void eachTypeIsReadAndListedAsItWasSent(String type, String fields) {
        PromotionDraft draft = shop.promotion(type, product).coupon().with("maxUses", 3);
        JsonMapper.shared().readTree(fields).forEachEntry(draft::with);

        Answer read = read(draft.create()).is(200).has("uses", 0);

        JsonMapper.shared()
                .readTree(draft.request().body())
                .forEachEntry((field, sent) ->
                        assertThat(read.json().get(field)).as(field).isEqualTo(sent));
        assertThat(admin.get("/admin/promotions").items()).contains(read.json());
    }

    @Test
    void replacingDropsWhatIsLeftOutAndKeepsAgeAndUses() {
        Promotion older = shop.percentOff(10, product).with("maxDiscount", 1).create();
        shop.amountOff(1000, product).create();
        Cart cart = shop.cartOf(ann);
        cart.add(1, product).checkout(3999).succeeds();

        Answer replaced = older.replacing(shop.percentOff(50, product)).send().is(200);

        assertThat(replaced.has("id", older.id()).has("uses", 1).json().has("maxDiscount"))
                .isFalse();
        cart.add(1, product).checkout(1500).succeeds();
    }

    @Test
    void aDeletedPromotionIsGoneAndItsCodeFree() {
        Promotion coupon = shop.amountOff(1, product).coupon().create();
        JsonNode before = read(coupon).json();

        assertThat(coupon.delete().is(200).json()).isEqualTo(before);

        read(coupon).isNotFound();
        coupon.delete().isNotFound();
        coupon.replacing(shop.amountOff(2, product)).send().isNotFound();
        assertThat(listedIds()).isEmpty();
        shop.amountOff(1, product).with("code", coupon.code()).create();
    }

    @Test
    void ofPromotionsThatWantOneCodeAtOnceOneGetsIt() {
        String code = Caller.unique("code");
        List<Promotion> rivals = Crowd.atOnce(8, i -> shop.amountOff(1, product).create());
        PromotionDraft coupon = shop.amountOff(1, product).with("code", " " + code + " ");

        List<Answer> answers =
                Crowd.atOnce(rivals, rival -> rival.replacing(coupon).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 1L, "CODE_TAKEN", 7L));
        coupon.with("code", code.toUpperCase(Locale.ROOT)).request().send().isRefused("CODE_TAKEN");
        assertThat(listedIds()).hasSize(8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name    | ""
            type    | "HALF_OFF"
            percent | 101
            percent | 1e999
            percent | 0.125
            amount  | 5
            code    | "a/b"
            skus    | []
            maxUses | 0
            endsAt  | "2030-01-01T00:00:00"
            """)
    void aBadFieldIsNamedAndChangesNothing(String field, String json) {
        Promotion promotion = shop.percentOff(10, product).create();
        JsonNode before = read(promotion).json();
        PromotionDraft other = shop.percentOff(20, product);

        other.request().with(field, json).send().isInvalid(field);
        promotion.replacing(other).with(field, json).send().isInvalid(field);

        assertThat(read(promotion).json()).isEqualTo(before);
        assertThat(listedIds()).containsExactly(promotion.id());
    }

    @Test
    void theLongestScopeIsStoredAndALongerOneRefused() {
        List<String> skus = IntStream.range(0, 1001)
                .mapToObj(n -> product.sku() + "-%047d".formatted(n))
                .toList();

        Promotion widest =
                shop.amountOff(1, product).with("skus", skus.subList(1, 1001)).create();

        assertThat(read(widest).json().get("skus")).hasSize(1000);
        shop.amountOff(1, product).with("skus", skus).request().send().isInvalid("skus");
    }

    @Test
    void theInstanceThatMadeAChangeHasItAtOnce() {
        Cart cart = shop.cartOf(ann).device(0).add(1, product);
        Promotion promotion = shop.amountOff(1, product).create();

        for (int amount = 2; amount <= 5; amount++) {
            promotion
                    .replacing(shop.amountOff(amount, product))
                    .at(TestStack.instance("cart", 0))
                    .send()
                    .is(200);
            cart.read().has("discount", amount);
        }
    }

    @Test
    void noneOfManyChangesAtOnceIsMissedByAnInstance() {
        Cart cart = shop.cartOf(ann).add(1, product);

        List<Promotion> made = Crowd.atOnce(30, i -> shop.amountOff(1, product).create());
        cart.soonShows("discount", 30);

        Crowd.atOnce(made, promotion -> promotion.delete().is(200));
        cart.soonShows("discount", 0);
    }

    private Answer read(Promotion promotion) {
        return admin.get("/admin/promotions/" + promotion.id()).send();
    }

    private List<String> listedIds() {
        return each(
                "id",
                admin.get("/admin/promotions").items().stream()
                        .filter(item -> item.path("skus").toString().contains(product.sku()))
                        .toList());
    }
}
