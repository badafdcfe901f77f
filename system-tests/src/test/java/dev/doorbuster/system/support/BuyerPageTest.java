package dev.doorbuster.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Sale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuyerPageTest extends SupportTest {
    @Test
    void supportSeesWhatTheBuyerSeesAndWhyTheyLost() {
        Sale lost = withLine(shop.saleOf(1).with("waitingList", true));
        bob.buys(lost).stored();
        joins(ann, lost, Map.of()).is(202);
        lost.end().is(200);
        Sale waiting = withLine(shop.saleOf(1).with("waitingList", true));
        bob.buys(waiting).stored();
        String ticket = joins(ann, waiting, Map.of()).is(202).text("ticket");
        Order order =
                withEmail(ann, "ann@mail.example").buys(shop.saleOf(1).create()).stored();

        Answer page = reading(ann.name()).send().is(200);

        page.has("id", ann.name()).has("email", "ann@mail.example").has("moreOrders", false);
        assertThat(page.json().get("orders"))
                .containsExactly(admin.get("/admin/orders/" + order.id()).send().json());
        assertThat(page.json().get("tickets")).hasSize(2);
        page.has("tickets/0/saleId", waiting.id()).has("tickets/0/outcome", "WAITING");
        page.has("tickets/0/ticket", ticket).has("tickets/0/rank", 1).has("tickets/0/title", "Sneaker");
        page.has("tickets/1/outcome", "LOST").has("tickets/1/reason", "SOLD_OUT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auth0|abc", "a+b@b.c", "https://id.example/../a;b", "张 三", "corp\\ann\"%2F?#"})
    void anyIdWorksInThePath(String start) {
        Caller buyer = Caller.named(start + uniqueWord());
        shop.cartOf(buyer).add(1, shop.product(1));

        reading(buyer.name()).send().is(200).has("id", buyer.name());
        assertThat(Traces.of("u:" + buyer.name())).isNotEmpty();
        erasing(buyer.name()).send().is(200).has("orders", 0);

        assertThat(Traces.of("u:" + buyer.name())).isEmpty();
    }
}
