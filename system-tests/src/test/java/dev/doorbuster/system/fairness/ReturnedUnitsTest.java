package dev.doorbuster.system.fairness;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Sale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReturnedUnitsTest extends FairTest {
    @Test
    void eachUnitOfAFreeOrderThatGoesBackServesOneWhoIsWaiting() {
        Sale sale = withLine(shop.saleOf(2).price(0).limit(2).with("waitingList", true));
        Order order = ann.buys(2, sale).becomes("PAID");
        Caller cat = Caller.buyer();
        joins(bob, sale, Map.of()).is(202);
        joins(cat, sale, Map.of()).is(202);

        Refund.ofUnits(1, sale.product(), order, true).send().is(201);
        soonWins(bob, sale).is("PAID");
        standing(cat, sale).has("outcome", "WAITING");

        order.refunding(true).send().is(201);
        soonWins(cat, sale).is("PAID");
    }
}
