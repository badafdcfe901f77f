package dev.doorbuster.system.sale;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShownStateTest extends ShopTest {
    private final String campaign = Caller.unique("campaign");

    @Test
    void newerSalesThatHaveEndedDoNotHideAnOpenOne() {
        Sale open = shop.saleOf(1).with("campaign", campaign).create();
        Sale ended = shop.saleOf(1).with("campaign", campaign).create();
        ended.end().is(200);

        visitor.get("/sales?ended=false&limit=1&campaign=" + campaign)
                .send()
                .is(200)
                .has("items/0/id", open.id());
        assertThat(listed("ended=true")).containsExactly(ended.id());
        assertThat(each(
                        "id",
                        admin.get("/admin/sales?ended=false&campaign=" + campaign)
                                .items()))
                .containsExactly(open.id());
    }

    @Test
    void aSaleWithEarlyAccessIsListedAndOrderedByItsPublicStart() {
        Instant now = Instant.now();
        Sale forMembers = shop.saleOf(1)
                .with("campaign", campaign)
                .with("startsAt", now.plusSeconds(1200))
                .with("earlyAccess", Map.of("from", now.toString(), "requiredClaim", "member"))
                .create();
        Sale sooner = shop.saleOf(1)
                .with("campaign", campaign)
                .with("startsAt", now.plusSeconds(600))
                .create();

        assertThat(listed("state=SCHEDULED")).containsExactlyInAnyOrder(forMembers.id(), sooner.id());
        assertThat(listed("state=OPEN")).isEmpty();
        admin.post("/admin/campaigns/pause")
                .json(Map.of("campaign", campaign))
                .send()
                .is(200)
                .has("items/0/id", sooner.id());
    }

    @Test
    void aDrawThatNobodyEnteredIsClosedAndNotSoldOut() {
        Sale sale = shop.saleOf(3)
                .with("campaign", campaign)
                .with("mode", "DRAW")
                .with("drawAt", Instant.now().plusSeconds(2))
                .create();

        sale.isShownAs("CLOSED");

        sale.read().has("items/0/soldOut", false).has("percentSold", 0);
        assertThat(listed("state=CLOSED")).containsExactly(sale.id());
    }

    @Test
    void theShareThatIsSoldCountsUnitsAndNotItems() {
        Product plenty = shop.product(98);
        Product scarce = shop.product(2);
        Sale sale = shop.saleOf(2, List.of(plenty, scarce)).limit(2).create();
        sale.adjustment(96).send().is(200);

        ann.prepares(sale).of(scarce).of(2).wins();

        eventually(() -> sale.read().has("percentSold", 2).has("items/1/percentSold", 100));
    }

    private List<String> listed(String filter) {
        return each(
                "id", visitor.get("/sales?" + filter + "&campaign=" + campaign).items());
    }
}
