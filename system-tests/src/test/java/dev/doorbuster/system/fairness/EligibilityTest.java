package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EligibilityTest extends FairTest {
    private static final Map<String, Object> BY_PHONE = Map.of("claim", "contact.phone", "limit", 2);

    @Test
    void anAccountMustBeOldEnoughInAnyUsualNotation() {
        Sale sale = shop.saleOf(1)
                .with("eligibility", Map.of("minAccountAgeSeconds", 86_400))
                .create();
        Function<Instant, Stream<Object>> notations = time ->
                Stream.of(time.getEpochSecond(), time.toEpochMilli(), "" + time.toEpochMilli(), time.toString());

        notations
                .apply(Instant.now().minusSeconds(90_000))
                .forEach(
                        old -> buyerWith(Map.of("created_at", old)).enters(sale).is(200));

        Stream.concat(notations.apply(Instant.now().minusSeconds(80_000)), Stream.of("yesterday", -1, true, 1e300))
                .forEach(value ->
                        buyerWith(Map.of("created_at", value)).enters(sale).isRefused(403, "NOT_ELIGIBLE"));
        ann.enters(sale).isRefused(403, "NOT_ELIGIBLE");
        standing(ann, sale).has("outcome", "NONE").has("reason", "NOT_ELIGIBLE");
    }

    @Test
    void aRequiredClaimMustBeTrueOrHaveItsValue() {
        Sale verified = shop.saleOf(1)
                .with("eligibility", Map.of("requiredClaim", "email_verified"))
                .create();
        Sale gold = shop.saleOf(1)
                .with("eligibility", Map.of("requiredClaim", "groups", "requiredValue", "gold"))
                .create();
        Caller member = buyerWith(Map.of("email_verified", true, "groups", List.of("staff", "gold")));
        Caller other = buyerWith(Map.of("email_verified", false, "groups", List.of("golden")));

        for (Sale sale : List.of(verified, gold)) {
            member.enters(sale).is(200);
            Stream.of(other, ann).forEach(buyer -> buyer.enters(sale).isRefused(403, "NOT_ELIGIBLE"));
        }
        shop.saleOf(1).with("eligibility", Map.of()).request().send().isInvalid("eligibility");
        shop.saleOf(1).with("household", Map.of("limit", 0)).request().send().isInvalid("household.claim");
        shop.saleOf(1)
                .with("proofOfWork", Map.of("maxNumber", 0))
                .request()
                .send()
                .isInvalid("proofOfWork.maxNumber");
    }

    @Test
    void aHouseholdThatRacesOnTwoInstancesGetsItsLimitAlsoAfterARebuild() {
        Sale sale = shop.saleOf(50).with("household", BY_PHONE).create();
        List<Purchase> purchases =
                Crowd.atOnce(30, i -> member("+1555").prepares(sale).at(TestStack.instance("seckill", i % 2)));
        shop.pauseWriter();

        assertThat(outcomes(Crowd.atOnce(purchases, Purchase::send)))
                .isEqualTo(Map.of("202", 2L, "HOUSEHOLD_LIMIT_REACHED", 28L));

        admin.post("/admin/sales/" + sale.id() + "/rebuild").send().is(200);
        member("+1555").asksFor(1, sale).isRefused("HOUSEHOLD_LIMIT_REACHED");
        shop.resumeWriter();
        member("+1666").buys(sale).stored();
        member("+1555").asksFor(1, sale).isRefused("HOUSEHOLD_LIMIT_REACHED");
        ann.enters(sale).isRefused(403, "NOT_ELIGIBLE");

        String first = sale.orders().get(2).get("id").asString();
        admin.post("/admin/orders/" + first + "/cancel").send().is(200);
        member("+1555").soonBuys(1, sale).stored();
    }

    @Test
    void theLedgerHoldsAHouseholdToItsLimitWhateverTheGateBelieves() {
        Sale sale = shop.saleOf(5).limit(2).with("household", BY_PHONE).create();
        member("+1555").buys(2, sale).stored();

        Redis.run(redis -> redis.del("doorbuster:{" + sale.id() + "}:households"));

        member("+1555").buys(sale).becomes("REJECTED").read().has("reason", "HOUSEHOLD_LIMIT_REACHED");
    }

    @Test
    void aWinnersRetryGetsTheFirstOrderWhateverHouseholdItsTokenNamesNow() {
        Sale sale = shop.saleOf(5).limit(2).with("household", BY_PHONE).create();
        Caller winner = member("+1555");
        Purchase purchase = winner.prepares(sale);
        Order order = purchase.wins().stored();
        Request moved = purchase.request()
                .token(withClaims(winner, Map.of("contact", Map.of("phone", "+1666")))
                        .token());
        Request inNoHousehold =
                purchase.request().token(withClaims(winner, Map.of()).token());

        Stream.of(moved, inNoHousehold).forEach(retry -> retry.send().is(202).has("orderId", order.id()));
        moved.with("quantity", "2").send().is(422);
        inNoHousehold.newKey().send().isRefused(403, "NOT_ELIGIBLE");
    }

    @Test
    void theBlockListBarsBuyersAndAddressesAtOnceAndSkipsThemInLine() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        Purchase prepared = bob.prepares(sale);
        Order anns = ann.buys(sale).stored();
        Caller cat = Caller.buyer();
        Caller last = Caller.buyer();
        Stream.of(bob, cat, last).forEach(buyer -> joins(buyer, sale, Map.of()).is(202));
        Sale open = shop.saleOf(5).create();
        Request list = admin.put("/admin/blocklist");
        list.json(Map.of("ranges", List.of("shop.example"))).send().isInvalid("ranges[0]");
        try {
            list.json(Map.of("buyers", List.of(bob.name(), last.name()), "ranges", List.of("203.0.113.0/24")))
                    .send()
                    .is(200);

            bob.enters(open).isRefused(403, "BLOCKED");
            entry(cat, open, Map.of())
                    .header("X-Forwarded-For", "203.0.113.9")
                    .send()
                    .isRefused(403, "BLOCKED");
            cat.enters(open).is(200);
            Stream.of(0, 1)
                    .forEach(i -> eventually(() ->
                            prepared.at(TestStack.instance("seckill", i)).send().isRefused(403, "BLOCKED")));

            anns.cancel().is(200);
            soonWins(cat, sale);
            standing(bob, sale).has("outcome", "LOST").has("reason", "BLOCKED");
            standing(last, sale).has("outcome", "WAITING");
        } finally {
            list.json(Map.of()).send().is(200);
        }
        eventually(() -> bob.enters(open).is(200));
    }

    private static Caller member(String phone) {
        return buyerWith(Map.of("contact", Map.of("phone", phone)));
    }
}
