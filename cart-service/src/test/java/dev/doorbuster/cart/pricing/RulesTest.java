package dev.doorbuster.cart.pricing;

import static dev.doorbuster.cart.promotion.Given.NOW;
import static dev.doorbuster.cart.promotion.Given.json;
import static dev.doorbuster.cart.promotion.Given.results;
import static dev.doorbuster.cart.promotion.Given.rules;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    private static final List<Line> CART =
            List.of(new Line("A", "shoes", 1, 6000), new Line("B", "hats", 1, 3000), new Line("C", null, 1, 1000));

    @Test
    void lowerPrioritiesGoFirstAndThenTheOlder() {
        assertThat(price(rules(off("old", 1), off("young", 2), off("first", 3, "'priority':-1"))))
                .containsExactly("first 3", "old 1", "young 2");
    }

    @Test
    void aLineIsInScopeByItsSkuOrItsCategory() {
        Rules rules = rules(off("P", 700, "'skus':['C','b']", "'categories':['shoes','Hats']"));

        assertThat(rules.price(CART, Set.of(), Map.of()).discountBySku()).isEqualTo(Map.of("A", 600L, "C", 100L));
    }

    @Test
    void ofEqualSavingsInAGroupTheEarlierApplies() {
        assertThat(price(rules(
                        off("late", 5, "'group':'g'"),
                        off("early", 5, "'group':'g'", "'priority':1"),
                        off("other", 1, "'group':'h'"))))
                .containsExactly("early 5", "other 1", "late BETTER_IN_GROUP");
    }

    @Test
    void aMemberThatMissesTheCartStillHoldsItsGroupsPlace() {
        assertThat(price(rules(
                        off("first", 1, "'group':'g'", "'skus':['X']"),
                        off("between", 2),
                        off("last", 3, "'group':'g'", "'minSubtotal':10000"))))
                .containsExactly("last 3", "between 2", "first NO_ITEMS_IN_SCOPE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'code':'OTHER'", "'endsAt':'2030-06-18T12:00:00Z'", "'maxUsesPerBuyer':1"})
    void aMemberThatTheBuyerCannotHaveHoldsNoPlace(String bar) {
        Rules rules = rules(off("first", 9, "'group':'g'", bar), off("between", 2), off("last", 3, "'group':'g'"));

        assertThat(rules.price(CART, Set.of(), Map.of("first", 1)).promotions())
                .extracting(Priced.Applied::name)
                .containsExactly("between", "last");
    }

    @Test
    void onlyAPromotionThatSavesStopsTheChain() {
        assertThat(price(rules(
                        off("short", 9, "'stop':true", "'minSubtotal':10001"),
                        off("loser", 1, "'stop':true", "'group':'g'"),
                        off("winner", 2, "'group':'g'"),
                        off("stopper", 3, "'stop':true"),
                        off("after", 4))))
                .containsExactly(
                        "winner 2", "stopper 3", "short BELOW_THRESHOLD 1", "loser BETTER_IN_GROUP", "after STOPPED");
    }

    @Test
    void aGroupsWinnerStopsTheChainAtTheGroupsPlace() {
        assertThat(price(rules(
                        off("first", 1, "'group':'g'"),
                        off("between", 9),
                        off("last", 2, "'group':'g'", "'stop':true"))))
                .containsExactly("last 2", "first BETTER_IN_GROUP", "between STOPPED");
    }

    @Test
    void aCouponCountsOnlyOnceEnteredAndThenAtItsOwnPlace() {
        Rules rules = rules(off("coupon", 1, "'code':'Save'"), off("automatic", 2));

        assertThat(price(rules)).containsExactly("automatic 2");
        assertThat(price(rules, CouponCode.normalise(" save "), "UNKNOWN")).containsExactly("coupon 1", "automatic 2");
        assertThat(rules.knows("SAVE")).isTrue();
        assertThat(rules.knows("UNKNOWN")).isFalse();
    }

    @Test
    void aWindowIncludesItsStartAndExcludesItsEnd() {
        String window = "'startsAt':'2030-06-18T12:00:00Z','endsAt':'2030-06-18T12:00:01Z'";
        Rules rules = rules(off("coupon", 1, "'code':'C'", window), off("automatic", 2, window));
        long startMs = NOW.toEpochMilli();

        assertThat(price(rules.at(startMs - 1), "C")).containsExactly("coupon NOT_STARTED");
        assertThat(price(rules, "C")).containsExactly("coupon 1", "automatic 2");
        assertThat(rules.at(startMs + 999)).isSameAs(rules);
        assertThat(price(rules.at(startMs + 1000), "C")).containsExactly("coupon ENDED");
    }

    @Test
    void usesRunOutInTotalAndForEachBuyer() {
        Rules rules = rules(
                List.of(
                        json(off("spent", 1, "'maxUses':5")),
                        json(off("left", 2, "'maxUses':6")),
                        json(off("twice", 4, "'maxUsesPerBuyer':2", "'code':'C'"))),
                5);

        assertThat(results(rules.price(CART, Set.of("C"), Map.of("twice", 1))))
                .containsExactly("left 2", "twice 4", "spent EXHAUSTED");
        assertThat(results(rules.price(CART, Set.of("C"), Map.of("twice", 2))))
                .containsExactly("left 2", "twice BUYER_LIMIT_REACHED", "spent EXHAUSTED");
        long subtotal = rules.price(CART, Set.of(), Map.of()).subtotal();
        assertThat(rules.wouldCostWithUsesLeft(subtotal - 7, CART, Set.of("C"), Map.of()))
                .isTrue();
        assertThat(rules.wouldCostWithUsesLeft(subtotal - 8, CART, Set.of("C"), Map.of()))
                .isFalse();
        assertThat(rules.limitsBuyers(Set.of("C"))).isTrue();
        assertThat(rules.limitsBuyers(Set.of())).isFalse();
        assertThat(rules(off("once", 1, "'maxUsesPerBuyer':1")).limitsBuyers(Set.of()))
                .isTrue();
    }

    @Test
    void aLongListOfMissedPromotionsKeepsCouponsAndThoseThatTouchTheCart() {
        Stream<String> elsewhere = IntStream.range(0, 150).mapToObj(n -> off("far" + n, 1, "'skus':['X']"));
        Stream<String> near =
                Stream.of(off("near", 1, "'minSubtotal':10001"), off("coupon", 1, "'code':'C'", "'skus':['X']"));

        assertThat(price(rules(Stream.concat(elsewhere, near).toArray(String[]::new)), "C"))
                .hasSize(100)
                .startsWith("coupon NO_ITEMS_IN_SCOPE", "near BELOW_THRESHOLD 1", "far0 NO_ITEMS_IN_SCOPE");
    }

    private static String off(String name, long amount, String... fields) {
        return Stream.of(fields)
                .map(field -> "," + field)
                .collect(Collectors.joining("", "{'type':'AMOUNT_OFF','name':'" + name + "','amount':" + amount, "}"));
    }

    private static List<String> price(Rules rules, String... codes) {
        return results(rules.price(CART, Set.of(codes), Map.of()));
    }
}
