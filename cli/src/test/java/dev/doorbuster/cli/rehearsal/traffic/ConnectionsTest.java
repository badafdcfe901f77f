package dev.doorbuster.cli.rehearsal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Which calls share a connection. The server answers with the client's port, which tells connections apart. */
@Timeout(60)
class ConnectionsTest {

    private final Queue<HttpExchange> held = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hangUpOnce = new AtomicBoolean();
    private HttpServer server;
    private URI url;
    private Traffic traffic;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 512);
        server.createContext("/hold", held::add);
        server.createContext("/", this::answer);
        server.start();
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        traffic = new Traffic(url, 2);
    }

    @AfterEach
    void stop() {
        traffic.close();
        server.stop(0);
    }

    @Test
    void eachWatcherKeepsItsOwnConnectionAndTheOthersShare() {
        assertThat(port(1, Step.ENTRY)).isEqualTo(port(1, Step.PAYMENT));
        assertThat(port(3, Step.ENTRY)).isEqualTo(port(4, Step.ENTRY));
        assertThat(List.of(port(1, Step.POLL), port(2, Step.POLL), port(3, Step.POLL), port(1, Step.CALLBACK)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aSlowPageDoesNotHoldUpItsWatchersPurchase() {
        List<CompletableFuture<Reply>> pages = hold(1, 1, Step.PAGE);

        assertThat(traffic.send(1, Call.post(Step.PURCHASE, "/")).join().ok()).isTrue();
        assertThat(pages.get(0)).isNotDone();
    }

    @Test
    void theProvidersReportsWaitNeitherForBuyersNorForEachOther() {
        hold(Traffic.CONNECTIONS, 3, Step.POLL);

        assertThat(hold(2 * Traffic.CONNECTIONS, 3, Step.CALLBACK)).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aFreeSharedConnectionGoesToTheLowestRank() throws IOException {
        hold(Traffic.CONNECTIONS, 3, Step.POLL);
        var late = traffic.send(9, Call.get(Step.POLL, "/hold"));
        var early = traffic.send(5, Call.get(Step.POLL, "/"));

        answer(held.remove());

        assertThat(early.join().ok()).isTrue();
        assertThat(late).isNotDone();
    }

    @Test
    void inADrillAWatchersEntryWaitsItsTurnUntilConnectionsAreShared() {
        traffic.close();
        traffic = Traffic.throughFaults(url, 1, 2);
        hold(1, 1, Step.ENTRY);
        var entry = traffic.send(2, Call.post(Step.ENTRY, "/"));

        assertThat(traffic.send(2, Call.get(Step.PAGE, "/")).join().ok()).isTrue();
        assertThat(entry).isNotDone();
        traffic.shareConnections();
        assertThat(entry.join().ok()).isTrue();
    }

    @Test
    void aPageIsSentAgainUncountedOnlyIfItsConnectionWasAnOldOne() {
        for (int polls = 0; polls < 2; polls++) {
            hangUpOnce.set(true);
            Reply page = traffic.send(1, Call.get(Step.PAGE, "/")).join();
            assertThat(page.body().isMissingNode()).as("the page is not parsed").isTrue();
        }

        assertThat(traffic.meter().outcomes().get(Step.PAGE)).isEqualTo(Map.of("no answer", 1L, "200", 2L));
    }

    @Test
    void aConnectionThatTheServerClosesIsNotUsedAgain() {
        Call call = Call.get(Step.POLL, "/close");
        traffic.send(1, call).thenCompose(first -> traffic.send(1, call)).join();

        assertThat(traffic.meter().outcomes().get(Step.POLL)).isEqualTo(Map.of("200", 2L));
    }

    private int port(int rank, Step step) {
        return traffic.send(rank, Call.get(step, "/")).join().body().intValue();
    }

    /** Returns once they have all reached the server, which leaves them unanswered. */
    private List<CompletableFuture<Reply>> hold(int count, int rank, Step step) {
        int expected = held.size() + count;
        List<CompletableFuture<Reply>> replies = IntStream.range(0, count)
                .mapToObj(i -> traffic.send(rank, Call.get(step, "/hold")))
                .toList();
        await().until(() -> held.size() == expected);
        return replies;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (hangUpOnce.getAndSet(false)) {
                return;
            }
            if (exchange.getRequestURI().getPath().equals("/close")) {
                exchange.getResponseHeaders().add("Connection", "close");
            }
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(Integer.toString(exchange.getRemoteAddress().getPort())
                            .getBytes(UTF_8));
        }
    }
}
