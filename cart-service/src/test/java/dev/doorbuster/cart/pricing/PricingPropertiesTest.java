package dev.doorbuster.cart.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cart.promotion.Given;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class PricingPropertiesTest {
    private static final int SEEDS = 2000;

    @Test
    void theDiscountsOfLinesAndOfPromotionsBothAddUpToTheCarts() {
        forEveryCase((given, priced) -> {
            assertThat(priced.subtotal())
                    .isEqualTo(given.lines.stream()
                            .mapToLong(line -> line.unitPrice() * line.quantity())
                            .sum());
            assertThat(priced.discount())
                    .isEqualTo(priced.discountBySku().values().stream()
                            .mapToLong(Long::longValue)
                            .sum())
                    .isEqualTo(priced.promotions().stream()
                            .filter(applied -> !applied.freeShipping())
                            .mapToLong(Priced.Applied::amount)
                            .sum())
                    .isEqualTo(priced.subtotal() - priced.total());
        });
    }

    @Test
    void nothingIsNegativeAndNoLineLosesMoreThanItsPrice() {
        forEveryCase((given, priced) -> {
            assertThat(priced.total()).isNotNegative();
            assertThat(priced.promotions()).allMatch(applied -> applied.amount() > 0);
            assertThat(priced.notApplied()).allMatch(missed -> missed.shortfall() == null || missed.shortfall() > 0);
            for (Line line : given.lines) {
                assertThat(priced.discountBySku().getOrDefault(line.sku(), 0L))
                        .isBetween(0L, line.unitPrice() * line.quantity());
            }
        });
    }

    @Test
    void theOrderOfAddingDoesNotMatter() {
        Random random = new Random(1);
        forEveryCase((given, priced) -> {
            Collections.shuffle(given.lines, random);
            assertThat(price(given)).isEqualTo(priced);
        });
    }

    @Test
    void everyPromotionOnOfferIsEitherAppliedOrExplained() {
        forEveryCase((given, priced) -> assertThat(
                        Given.results(priced).stream().map(result -> result.substring(0, result.indexOf(' '))))
                .containsExactlyInAnyOrderElementsOf(given.promotions.stream()
                        .filter(each -> !each.has("code")
                                || given.codes.contains(each.get("code").asString()))
                        .map(each -> each.get("name").asString())
                        .toList()));
    }

    @Test
    void theEngineAgreesWithANaiveReadingOfTheRules() {
        forEveryCase((given, priced) -> {
            NaivePricing naive = NaivePricing.of(given);
            assertThat(priced.promotions()).isEqualTo(naive.applied);
            assertThat(priced.discountBySku()).isEqualTo(naive.discountBySku);
            assertThat(priced.shippingFee()).isEqualTo(naive.fee);
        });
    }

    @Test
    void theFeeIsWaivedOnceOrIsTheRatesFeeForWhatTheGoodsCost() {
        Set<Boolean> waivedOrNot = new HashSet<>();
        forEveryCase((given, priced) -> {
            long waivers = priced.promotions().stream()
                    .filter(Priced.Applied::freeShipping)
                    .count();
            waivedOrNot.add(waivers > 0);
            assertThat(waivers).isLessThanOrEqualTo(1);
            assertThat(priced.shippingFee()).isEqualTo(waivers > 0 ? 0 : given.feeFor(priced.total()));
        });
        assertThat(waivedOrNot).containsExactlyInAnyOrder(true, false);
    }

    /** A client that never sends an address passes the cart's total to the checkout. */
    @Test
    void withoutAnAddressTheGoodsCostWhatTheyDoWithoutAFee() {
        forEveryCase((given, priced) -> {
            Rules rules = Given.rules(given.promotions, 0);
            Priced noFee = rules.price(given.lines, Coupons.ordinary(given.codes), Map.of(), goods -> 0);
            assertThat(rules.price(given.lines, given.codes, Map.of()).discountBySku())
                    .isEqualTo(noFee.discountBySku());
            assertThat(noFee.promotions()).noneMatch(Priced.Applied::freeShipping);
        });
    }

    private static void forEveryCase(BiConsumer<RandomCase, Priced> property) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomCase given = new RandomCase(seed);
            try {
                property.accept(given, price(given));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + given.promotions + " on " + given.lines, e);
            }
        }
    }

    private static Priced price(RandomCase given) {
        return Given.rules(given.promotions, 0)
                .price(given.lines, Coupons.ordinary(given.codes), Map.of(), given::feeFor);
    }
}
