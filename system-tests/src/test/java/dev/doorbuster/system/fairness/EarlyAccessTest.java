package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EarlyAccessTest extends FairTest {
    private final Instant now = Instant.now();
    private final Instant publicStart = now.plusSeconds(1800);
    private final Caller member = member();

    @Test
    void membersAndOthersShareOneStockAndOneLimit() {
        Sale sale = forMembers(shop.saleOf(2)).create();
        Purchase purchase = member.prepares(sale);
        Order early = purchase.wins().stored();
        atTheService(ann).enters(sale).isRefused("NOT_STARTED");
        atTheService(buyerWith(Map.of("groups", "silver"))).enters(sale).isRefused("NOT_STARTED");
        standing(ann, sale).has("member", false).has("reason", "NOT_STARTED");
        assertThat(standing(member(), sale).has("member", true).json().has("reason"))
                .isFalse();
        sale.isShownAs("SCHEDULED");

        startNow(sale);

        assertThat(purchase.wins().id()).isEqualTo(early.id());
        member.asksFor(1, sale).isRefused("LIMIT_REACHED");
        ann.buys(sale);
        bob.asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void aFormerMemberFindsTheFirstOrderAndBuysNothingMore() {
        Sale sale = forMembers(shop.saleOf(2).limit(2)).create();
        Purchase purchase = member.prepares(sale);
        Order order = purchase.wins();
        String withoutClaim = withClaims(member, Map.of()).token();

        purchase.request().token(withoutClaim).send().is(202).has("orderId", order.id());
        purchase.request().token(withoutClaim).newKey().send().isRefused("NOT_STARTED");
    }

    @Test
    void theGatewayAloneTellsOthersNotStartedWhetherUnitsAreLeftOrNot() {
        Sale sale = withLine(forMembers(shop.saleOf(1)).with("waitingList", true));
        othersAreAnsweredFromTheNotice(sale);

        member.buys(sale).stored();

        othersAreAnsweredFromTheNotice(sale);
        Caller late = member();
        late.enters(sale).isRefused("SOLD_OUT");
        joins(late, sale, Map.of()).is(202);
        joins(ann, sale, Map.of()).isRefused("NOT_STARTED");
        joins(atTheService(ann), sale, Map.of()).isRefused("NOT_STARTED");
    }

    @Test
    void noNoticeOutlivesThePublicStart() {
        SaleDraft draft = forMembers(shop.saleOf(1));
        Instant start = Instant.now().plusMillis(1500);
        Sale sale = draft.with("startsAt", start).create();
        // These requests keep the gateway's notice fresh up to the start.
        eventually(() -> {
            Caller.buyer().enters(sale);
            assertThat(Instant.now()).isAfter(start);
        });

        ann.enters(sale).is(200);
    }

    @Test
    void beforeTheEarlyAccessAMemberIsToldSoAndAChallengeLastsFromEachBuyersOwnStart() {
        Instant from = now.plusSeconds(900);
        Sale sale = forMembers(shop.saleOf(1))
                .with("earlyAccess", goldFrom(from))
                .with("proofOfWork", Map.of())
                .create();

        member.enters(sale).isRefused("NOT_STARTED");
        standing(member, sale).has("member", true).has("reason", "NOT_STARTED");
        assertThat(saltFor(member, sale)).endsWith("expires=" + (from.getEpochSecond() + 600) + "&");
        assertThat(saltFor(ann, sale)).endsWith("expires=" + (publicStart.getEpochSecond() + 600) + "&");
    }

    @Test
    void inAQueueMembersBuyFirstAndTheirPurchaseUrlsEndAtTheStart() {
        Sale sale = withLine(forMembers(shop.saleOf(5).limit(2)).with("mode", "QUEUE"));
        Purchase purchase = member.prepares(sale);
        Order early = purchase.wins().stored();
        Caller queuing = member();
        ann.enters(sale).is(202);
        joins(queuing, sale, Map.of()).is(202);

        startNow(sale);

        soonWins(ann, sale);
        soonWins(queuing, sale);
        assertThat(purchase.wins().id()).isEqualTo(early.id());
        purchase.newKey().send().isRefused(403, "INVALID_ENTRY");
    }

    @Test
    void membersCanBuyBeforeTheQueueOpens() {
        Instant opening = Instant.ofEpochSecond(now.getEpochSecond() + 900);
        Sale sale = forMembers(shop.saleOf(2))
                .with("mode", "QUEUE")
                .with("queueOpensAt", opening)
                .create();

        member.buys(sale).stored();

        othersAreAnsweredFromTheNotice(sale);
        atTheService(ann).enters(sale).isRefused("NOT_STARTED");
        joins(member(), sale, Map.of()).isRefused("NOT_STARTED");
        standing(ann, sale).has("reason", "NOT_STARTED");
        visitor.get("/sales/" + sale.id()).send().is(200).has("queueOpensAt", opening);
    }

    @Test
    void aMemberWhoHasJoinedTheQueueAndThenBuysEarlyIsToldOfTheOrder() {
        Sale sale = withLine(forMembers(shop.saleOf(1)).with("mode", "QUEUE"));
        joins(member, sale, Map.of()).is(202);
        standing(member, sale).has("outcome", "ENTERED");

        Order order = member.buys(sale).stored();

        standing(member, sale).has("outcome", "WON").has("orderId", order.id());
    }

    @Test
    @Tag("slow")
    void withoutRedisOnlyMembersBuyEarly() {
        Sale sale = forMembers(shop.saleOf(2).limit(2)).create();
        try {
            TestStack.killOne("redis");

            Purchase purchase = member.prepares(sale);
            Order order = purchase.wins().stored();
            ann.enters(sale).isRefused("NOT_STARTED");
            String withoutClaim = withClaims(member, Map.of()).token();
            purchase.request().token(withoutClaim).send().is(202).has("orderId", order.id());
            purchase.request().token(withoutClaim).newKey().send().isRefused("NOT_STARTED");
        } finally {
            TestStack.restartWhatHasDied();
        }
        eventually(() -> sale.audit().has("path", "GATE"));
    }

    private static void othersAreAnsweredFromTheNotice(Sale sale) {
        eventually(() -> {
            double before = answeredFromNotices();
            for (int i = 0; i < 10; i++) {
                Caller.buyer().enters(sale).isRefused("NOT_STARTED");
            }
            assertThat(answeredFromNotices() - before).isEqualTo(10);
        });
    }

    private static double answeredFromNotices() {
        return Metrics.sum("gateway", "doorbuster_attempts_total{layer=\"notice\"}");
    }

    private SaleDraft forMembers(SaleDraft draft) {
        return draft.with("startsAt", publicStart).with("earlyAccess", goldFrom(now.minusSeconds(60)));
    }

    private static Map<String, String> goldFrom(Instant from) {
        return Map.of("from", from.toString(), "requiredClaim", "groups", "requiredValue", "gold");
    }

    private static void startNow(Sale sale) {
        sale.editing(Map.of("startsAt", Instant.now().toString())).send().is(200);
    }

    private static String saltFor(Caller buyer, Sale sale) {
        return buyer.get("/sales/" + sale.id() + "/challenge").send().is(200).text("salt");
    }

    private static Caller atTheService(Caller buyer) {
        return buyer.at(TestStack.instance("seckill", 0));
    }

    private static Caller member() {
        return buyerWith(Map.of("groups", List.of("staff", "gold")));
    }
}
