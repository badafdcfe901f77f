package dev.doorbuster.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TicketListTest extends SupportTest {
    @Test
    void aBuyerPagesThroughTheirOwnTicketsAndSupportSeesTheSame() {
        Sale draw = withLine(
                shop.saleOf(1).with("mode", "DRAW").with("drawAt", Instant.now().plusSeconds(1800)));
        Sale list = withLine(shop.saleOf(1).with("waitingList", true));
        Sale left = withLine(shop.saleOf(1).with("waitingList", true));
        Sale queue = withLine(shop.saleOf(1).with("mode", "QUEUE"));
        ann.enters(draw).is(202);
        for (Sale soldOut : List.of(list, left)) {
            bob.buys(soldOut).stored();
            joins(ann, soldOut, Map.of()).is(202);
        }
        ann.request("DELETE", "/sales/" + left.id() + "/entry").send().is(204);
        ann.enters(queue).is(202);
        soonWins(ann, queue);

        List<JsonNode> tickets = ann.get("/tickets").items();

        assertThat(each("saleId", tickets)).containsExactly(queue.id(), list.id(), draw.id());
        assertThat(each("mode", tickets)).containsExactly("QUEUE", "FIRST_COME", "DRAW");
        assertThat(each("outcome", tickets)).containsExactly("WON", "WAITING", "ENTERED");
        assertThat(ann.get("/tickets").pages(2)).containsExactly(tickets.subList(0, 2), tickets.subList(2, 3));
        assertThat(reading(ann.name()).send().json().get("tickets").valueStream())
                .containsExactlyElementsOf(tickets);
        assertThat(bob.get("/tickets").items()).isEmpty();
        visitor.get("/tickets").send().isRefused(401, "UNAUTHENTICATED");
    }
}
