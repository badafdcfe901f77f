package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Batch;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Joining a queue, leaving it, and going to its back. */
class QueueTicketTest extends InQueueTest {

    @Test
    void beforeTheStartAChangeCostsNothingAndALeaverGetsNoOrder() {
        Product small = shop.product(2);
        Product large = shop.product(2);
        Sale sale = queue(shop.saleOf(2, List.of(small, large)));
        Stream.of(ann, bob, cat)
                .forEach(buyer -> entry(buyer, sale, choice(small, 1)).send().is(202));
        changing(ann, sale, choice(large, 1)).send().is(200).has("sku", large.sku());
        Stream.of(bob, cat).forEach(buyer -> leaving(buyer, sale).send().is(204));
        entry(cat, sale, choice(small, 1)).send().is(202);

        shuffle(sale);

        soonWins(ann, sale).read().has("lines/0/sku", large.sku());
        soonWins(cat, sale);
        standing(bob, sale).has("outcome", "NONE");
        progress(sale).has("shuffle/tickets", 3).has("lastRank", 3);
    }

    @Test
    void afterTheStartAChangeGoesToTheBackAndARefusedOneKeepsThePlace() {
        Sale sale = queue(shop.saleOf(1).limit(2));
        soldOutToAnn(sale);
        String first = bob.enters(sale).is(202).text("ticket");
        cat.enters(sale).is(202);
        Request change = changing(bob, sale, choice(sale.product(), 2));
        change.with("quantity", "3").send().isRefused("LIMIT_REACHED");
        change.with("quantity", "0").send().isInvalid("quantity");
        change.with("sku", "\"other\"").send().isInvalid("sku");
        change.with("quantity", "1").send().is(200).has("ticket", first);
        standing(bob, sale).has("ticket", first).has("rank", 2).has("ahead", 0);

        String second = change.query("ticket=" + first).send().is(200).text("ticket");

        change.query("ticket=" + first).send().is(200).has("ticket", second);
        leaving(bob, sale).query("ticket=" + first).send().isRefused(412, "PRECONDITION_FAILED");
        standing(bob, sale).has("ticket", second).has("rank", 4).has("ahead", 1);
        standing(cat, sale).has("ahead", 0);
    }

    @Test
    void leavingCanBeRepeatedButATurnThatHasComeIsNotUndone() {
        Sale sale = queue(shop.saleOf(1).limit(2));
        Order anns = soldOutToAnn(sale);
        Stream.of(bob, cat).forEach(buyer -> buyer.enters(sale).is(202));
        leaving(ann, sale).send().isRefused("ALREADY_SERVED");
        changing(ann, sale, choice(sale.product(), 2)).send().isRefused("ALREADY_SERVED");

        leaving(bob, sale).send().is(204);
        leaving(bob, sale).send().is(204);

        changing(bob, sale, choice(sale.product(), 1)).send().isRefused("NOT_WAITING");
        leaving(visitor, sale).send().is(401);
        anns.cancel().is(200);
        soonWins(cat, sale);
        standing(bob, sale).has("outcome", "NONE");
    }

    @Test
    void aBuyerWhoseOrderHasLapsedJoinsAgainAtTheBack() {
        Sale sale = queue(shop.saleOf(1));
        Order lapsed = soldOutToAnn(sale);
        sale.promised().put(lapsed.id(), ann.name());
        String first = standing(ann, sale).text("ticket");
        ann.enters(sale).is(202).has("ticket", first);
        bob.enters(sale).is(202);
        Mysql.jdbc().update("UPDATE orders SET pay_by_ms = 1 WHERE id = ?", lapsed.id());
        Order bobs = soonWins(bob, sale);

        String second = ann.enters(sale).is(202).text("ticket");

        assertThat(second).isNotEqualTo(first);
        standing(ann, sale).has("outcome", "WAITING").has("ticket", second).has("rank", 3);
        bobs.cancel().is(200);
        assertThat(soonWins(ann, sale).is("PENDING_PAYMENT").id()).isNotEqualTo(lapsed.id());
    }

    @Test
    void aBuyerGoesToTheBackTenTimesAtMost() {
        Sale sale = queue(shop.saleOf(1).limit(2));
        soldOutToAnn(sale);
        bob.enters(sale).is(202);
        Mysql.jdbc().update("UPDATE tickets SET times_back = 9 WHERE sale_id = ?", sale.id());
        changing(bob, sale, choice(sale.product(), 2)).send().is(200);

        changing(bob, sale, choice(sale.product(), 1)).send().isRefused("REJOINED_TOO_OFTEN");

        standing(bob, sale).has("outcome", "WAITING").has("quantity", 2);
        leaving(bob, sale).send().is(204);
        bob.enters(sale).isRefused("REJOINED_TOO_OFTEN");
    }

    @Test
    void aHouseholdKeepsItsOneTicketThroughAChangeAndGetsItBackByLeaving() {
        Sale sale =
                queue(shop.saleOf(2).limit(2).with("household", Map.of("claim", "phone", "limit", 2, "tickets", 1)));
        List<Caller> family = Crowd.atOnce(2, i -> buyerWith(Map.of("phone", "1")));
        family.get(0).enters(sale).is(202);
        changing(family.get(0), sale, choice(sale.product(), 2)).send().is(200);
        family.get(1).enters(sale).isRefused("HOUSEHOLD_LIMIT_REACHED");

        leaving(family.get(0), sale).send().is(204);

        family.get(1).enters(sale).is(202);
        family.get(0).enters(sale).isRefused("HOUSEHOLD_LIMIT_REACHED");
        start(sale);
        soonWins(family.get(1), sale);
        family.get(0).enters(sale).isRefused("HOUSEHOLD_LIMIT_REACHED");
    }

    @Test
    void aHouseholdThatKeptItsUnitAfterARefundGetsNoTicket() {
        Sale sale = queue(shop.saleOf(1).with("household", Map.of("claim", "phone")));
        List<Caller> family = Crowd.atOnce(2, i -> buyerWith(Map.of("phone", "1")));
        family.get(0).enters(sale).is(202);
        start(sale);
        Order order = soonWins(family.get(0), sale);
        order.pay();

        order.refunding(false).send().is(201);

        family.get(1).enters(sale).isRefused("HOUSEHOLD_LIMIT_REACHED");
    }

    @Test
    void theTurnOfABuyerWhoWasErasedGoesToTheNext() {
        Sale sale = queue(shop.saleOf(1));
        Order anns = soldOutToAnn(sale);
        Stream.of(bob, cat).forEach(buyer -> buyer.enters(sale).is(202));
        admin.request("DELETE", "/admin/buyers/" + bob.name()).send().is(200).has("tickets", 1);

        anns.cancel().is(200);

        soonWins(cat, sale);
        eventually(() -> progress(sale).has("items/0/dropped", 1).has("items/0/waiting", 0));
    }

    @Test
    void aBatchTellsEachBuyerTheirOwnPlaceAndABadRequestFailsAlone() {
        Sale sale = queue(shop.saleOf(1));
        Order anns = soldOutToAnn(sale);
        Caller leaver = Caller.buyer();
        Stream.of(bob, leaver, cat).forEach(buyer -> buyer.enters(sale).is(202));
        leaving(leaver, sale).send().is(204);
        String me = "/sales/" + sale.id() + "/me";

        List<Answer> answers = Batch.send(
                "seckill",
                RequestBatch.Kind.STANDINGS,
                cat.get(me),
                visitor.get(me),
                ann.get(me),
                bob.get(me + "?sku=other"),
                leaver.get(me),
                bob.get(me),
                cat.get(me));

        answers.get(0).is(200).has("rank", 4).has("ahead", 1).has("turnAfter/served", 2);
        answers.get(1).is(401);
        answers.get(2).is(200).has("outcome", "WON").has("orderId", anns.id());
        answers.get(3).is(400);
        answers.get(4).is(200).has("outcome", "NONE");
        answers.get(5).is(200).has("rank", 2).has("ahead", 0).has("turnAfter/served", 1);
        assertThat(answers.get(6).body()).isEqualTo(answers.get(0).body());
    }

    private Order soldOutToAnn(Sale sale) {
        ann.enters(sale).is(202);
        start(sale);
        return soonWins(ann, sale);
    }
}
