package dev.doorbuster.system.sale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

class EntryTest extends ShopTest {
    @Test
    void anEntryLastsTenMinutes() {
        Answer entry = ann.enters(shop.saleOf(1).create()).is(200);

        assertThat(entry.time("expiresAt")).isCloseTo(Instant.now().plusSeconds(600), within(1, ChronoUnit.MINUTES));
    }

    @Test
    void aPurchaseUrlIsOfNoUseToAnotherBuyer() {
        Sale sale = shop.saleOf(2).create();
        Purchase anns = ann.prepares(sale);

        bob.prepares(sale).request().path(anns.request().path()).send().isRefused(403, "INVALID_ENTRY");

        anns.wins();
    }

    @Test
    void aPurchaseUrlIsOfNoUseInAnotherSale() {
        Sale sale = shop.saleOf(1).create();
        Sale other = shop.saleOf(1).create();
        Request purchase = ann.prepares(sale).request();

        purchase.path(purchase.path().replace("/sales/" + sale.id() + "/", "/sales/" + other.id() + "/"))
                .send()
                .isRefused(403, "INVALID_ENTRY");
    }

    @Test
    void aDamagedPurchaseUrlIsRefused() {
        Request purchase = ann.prepares(shop.saleOf(1).create()).request();
        String url = purchase.path();

        for (String damaged :
                List.of(url.substring(0, url.length() - 4), url + "AAAA", url.replaceFirst("[^/]+$", "x"))) {
            purchase.path(damaged).send().isRefused(403, "INVALID_ENTRY");
        }
    }
}
