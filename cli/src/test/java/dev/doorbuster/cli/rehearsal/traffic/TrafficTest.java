package dev.doorbuster.cli.rehearsal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Timeout(60)
@Execution(ExecutionMode.CONCURRENT)
class TrafficTest {

    private static final Call PURCHASE =
            Call.post(Step.PURCHASE, "/buy").key("k").json(Map.of("quantity", 1));
    private static final Answer HANG_UP = new Answer(0, "", "");
    private static final Answer ACCEPTED = new Answer(202, "", "{\"orderId\":\"o\"}");
    private static final Answer SOLD_OUT = new Answer(409, "", "{\"code\":\"SOLD_OUT\"}");
    private static final Answer LIMITED = new Answer(429, "0", "{\"code\":\"RATE_LIMITED\"}");
    private static final Answer OVERLOADED = new Answer(503, "0", "{\"code\":\"OVERLOADED\"}");

    private final List<Answer> script = new CopyOnWriteArrayList<>();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Traffic traffic;

    private record Answer(int status, String retryAfter, String body) {}

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        traffic =
                new Traffic(URI.create("http://127.0.0.1:" + server.getAddress().getPort()));
    }

    @AfterEach
    void stop() {
        traffic.close();
        server.stop(0);
    }

    @Test
    void retriesWithTheSameKeyAndBodyAndCountsEveryTry() {
        assertThat(purchaseAnswered(HANG_UP, LIMITED, OVERLOADED, ACCEPTED).text("orderId"))
                .isEqualTo("o");
        assertThat(received).hasSize(4).containsOnly("k {\"quantity\":1}");
        assertThat(outcomes())
                .isEqualTo(Map.of("no answer", 1L, "429 RATE_LIMITED", 1L, "503 OVERLOADED", 1L, "202", 1L));
    }

    @Test
    void aRefusalIsInDoubtOnlyAfterATryWithAnUnknownOutcome() {
        assertThat(purchaseAnswered(LIMITED, SOLD_OUT).inDoubt()).isFalse();
        assertThat(purchaseAnswered(OVERLOADED, LIMITED, SOLD_OUT).inDoubt()).isTrue();
        assertThat(purchaseAnswered(HANG_UP, SOLD_OUT).inDoubt()).isTrue();
    }

    @Test
    void waitsAtLeastAsLongAsItIsAskedTo() {
        long start = System.nanoTime();
        purchaseAnswered(new Answer(429, "1", "{}"), ACCEPTED);
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(1_000_000_000L);
    }

    @Test
    void givesUpAfterItsLastTry() {
        assertThat(purchaseAnswered(OVERLOADED).status()).isEqualTo(503);
        assertThat(outcomes()).isEqualTo(Map.of("503 OVERLOADED", (long) Traffic.MAX_TRIES, "gave up", 1L));
    }

    @Test
    void throughFaultsItKeepsTryingAndShowsEveryTry() {
        traffic.close();
        traffic = Traffic.throughFaults(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), 1);
        List<Exchange> shown = new CopyOnWriteArrayList<>();
        traffic.listen(shown::add);
        Answer[] answers = new Answer[3 * Traffic.MAX_TRIES];
        Arrays.fill(answers, OVERLOADED);
        answers[answers.length - 1] = ACCEPTED;

        assertThat(purchaseAnswered(answers).status()).isEqualTo(202);
        assertThat(shown).hasSameSizeAs(answers);
    }

    @Test
    void countsAnswersThatBreakTheContractUnderTheirOwnNames() {
        purchaseAnswered(new Answer(503, "", "{\"code\":\"OVERLOADED\"}"), new Answer(502, "", "<html>"));
        assertThat(outcomes()).isEqualTo(Map.of("503 OVERLOADED without Retry-After", 1L, "502", 1L));
    }

    /** The last answer repeats. */
    private Reply purchaseAnswered(Answer... answers) {
        script.clear();
        script.addAll(List.of(answers));
        return traffic.send(1, PURCHASE).join();
    }

    private Map<String, Long> outcomes() {
        return traffic.meter().outcomes().get(Step.PURCHASE);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            received.add(exchange.getRequestHeaders().getFirst("Idempotency-Key") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Answer answer = script.size() > 1 ? script.remove(0) : script.get(0);
            if (answer.equals(HANG_UP)) {
                return;
            }
            if (!answer.retryAfter().isEmpty()) {
                exchange.getResponseHeaders().add("Retry-After", answer.retryAfter());
            }
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
        }
    }
}
