package dev.doorbuster.gateway.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.gateway.routing.StubService;
import dev.doorbuster.gateway.routing.StubService.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanesTest {
    private static final String STUCK = "s111111111111111";
    private static final String OTHER = "s222222222222222";

    @Test
    void aSaleThatIsStuckFillsOnlyItsOwnLaneAndItsBacklogLeavesInBatches() throws IOException {
        CompletableFuture<Void> unlocked = new CompletableFuture<>();
        try (var service = new StubService(request -> {
            if (request.contains(STUCK) && request.contains("PAYMENT_REPORTS")) {
                unlocked.join();
            }
            return new Reply(200, "200 0 {}\n".repeat(request.split("orderId", -1).length - 1));
        })) {
            Lanes lanes = new Lanes(StubService.upstreams(service));
            List<CompletableFuture<Answer>> flood = Stream.generate(() -> ask(lanes, Kind.PAYMENT_REPORTS, STUCK))
                    .limit(3003)
                    .toList();

            assertThat(flood.get(3002).join().json()).contains("OVERLOADED");
            assertThat(ask(lanes, Kind.PAYMENT_REPORTS, OTHER).join().status()).isEqualTo(200);
            assertThat(ask(lanes, Kind.ORDER_READS, STUCK).join().status()).isEqualTo(200);
            assertThat(flood.subList(0, 3002)).noneMatch(CompletableFuture::isDone);

            unlocked.complete(null);
            assertThat(flood.subList(0, 500)).allMatch(answer -> answer.join().status() == 200);
            flood.forEach(CompletableFuture::join);
            assertThat(service.asked).hasSizeLessThanOrEqualTo(20);
        }
    }

    @Test
    void anOlderServiceThatKnowsNoBatchesGetsTheRequestAlone() throws IOException {
        try (var older = new StubService(any -> new Reply(404, "{}"))) {
            assertThat(ask(new Lanes(StubService.upstreams(older)), Kind.ADDRESSES, OTHER)
                            .join())
                    .isEqualTo(RequestBatch.SEND_ALONE);
        }
    }

    private static CompletableFuture<Answer> ask(Lanes lanes, Kind kind, String saleId) {
        return lanes.ask(kind, new RequestBatch.Member("", saleId + "-1", Map.of(), ""))
                .toFuture();
    }
}
