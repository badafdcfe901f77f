package dev.doorbuster.cart.pricing;

import static dev.doorbuster.cart.promotion.Given.results;
import static dev.doorbuster.cart.promotion.Given.rules;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CouponsTest {
    private static final List<Line> CART = List.of(new Line("A", null, 1, 1000));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ＳＡＬＥ－１１",
                "ｓａｌｅ-11",
                "\u200bSALE-11\u200b",
                "SA\u00adLE-\u206011",
                "\ufeff\u00a0sale-11\u3000",
                "\u202aSALE-11\u202c",
                "SALE-1\ufe0f1\u3164",
                "SALE\u201311",
                "SALE\u201111"
            })
    void aCodeIsFoundHoweverItWasTypedOrPasted(String typed) {
        assertThat(rules(coupon("SALE-11")).codeFor(typed)).contains("SALE-11");
        assertThat(CouponCode.toStore(typed)).isEqualTo("SALE-11");
    }

    @Test
    void aCodeThatIsStoredInFullWidthIsFoundByBothSpellings() {
        Rules rules = rules(coupon("ＳＡＬＥ"), coupon("½OFF"));

        assertThat(rules.codeFor("sale")).contains("ＳＡＬＥ");
        assertThat(rules.codeFor("½off")).contains("½OFF");
        assertThat(CouponCode.toStore("½OFF")).isEqualTo("½OFF");
        assertThat(results(rules.price(CART, Set.of("ＳＡＬＥ", "½OFF"), Map.of()))).containsExactly("ＳＡＬＥ 10", "½OFF 10");
    }

    @Test
    void twoStoredCodesWithOnePlainSpellingStayApart() {
        for (Rules rules : List.of(rules(coupon("ＳＡＬＥ"), coupon("SALE")), rules(coupon("SALE"), coupon("ＳＡＬＥ")))) {
            assertThat(rules.codeFor("sale")).contains("SALE");
            assertThat(rules.codeFor("ｓａｌｅ")).contains("ＳＡＬＥ");
        }
    }

    @Test
    void ofSeveralCodesOfOnePromotionOnlyTheFirstUnusedOneApplies() {
        Rules rules = rules("{'name':'P','type':'AMOUNT_OFF','amount':10,'codesOnly':true}");
        List<Coupons.SingleUse> codes = List.of(
                new Coupons.SingleUse("A", "P", true),
                new Coupons.SingleUse("B", "P", false),
                new Coupons.SingleUse("C", "P", false));

        Priced priced = rules.price(CART, new Coupons(Set.of("A", "B", "C"), codes), Map.of(), null);

        assertThat(priced.promotions()).containsExactly(new Priced.Applied("P", "P", "B", 10, false));
        assertThat(priced.notApplied())
                .map(each -> each.code() + " " + each.reason())
                .containsExactly("A EXHAUSTED", "C NOTHING_TO_SAVE");
        assertThat(results(rules.price(CART, Set.of(), Map.of()))).isEmpty();
    }

    @Test
    void aSingleUseCodeIsSparedIfTheOrdinaryOneIsEnteredToo() {
        Coupons both = new Coupons(Set.of("A", "SALE"), List.of(new Coupons.SingleUse("A", "SALE", false)));

        assertThat(rules(coupon("SALE")).price(CART, both, Map.of(), null).promotions())
                .map(Priced.Applied::code)
                .containsExactly("SALE");
    }

    @Test
    void withoutAnAddressFreeShippingSavesNothingYetAndStopsNothing() {
        Rules rules = rules(
                "{'name':'Ship','type':'FREE_SHIPPING','stop':true}",
                "{'name':'Again','type':'FREE_SHIPPING'}",
                "{'name':'Off','type':'AMOUNT_OFF','amount':10}");

        assertThat(results(rules.price(CART, Set.of(), Map.of())))
                .containsExactly("Ship 0", "Off 10", "Again NOTHING_TO_SAVE");
        assertThat(results(rules.price(CART, Coupons.ordinary(Set.of()), Map.of(), goods -> 490)))
                .containsExactly("Ship 490", "Again STOPPED", "Off STOPPED");
    }

    private static String coupon(String code) {
        return "{'name':'%s','type':'AMOUNT_OFF','amount':10,'code':'%s'}".formatted(code, code);
    }
}
