package dev.doorbuster.cli.rehearsal.crowd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Three buyers at a pretended shop, where the first wins, the second loses and the third is only ever shed. */
@Timeout(60)
@Execution(ExecutionMode.CONCURRENT)
class CrowdTest {

    private static final long FIRST_BUYER_SIMPLY_PAYS = LongStream.range(0, 100)
            .filter(seed -> {
                Habits habits = Habits.draw(new SplittableRandom(seed));
                return habits.click() == Habits.Click.ONCE
                        && habits.intent() == Habits.Intent.PAY
                        && !habits.callbackTwice();
            })
            .findFirst()
            .orElseThrow();

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger rateLimitNotices = new AtomicInteger();
    private volatile boolean limited;
    private volatile String statusOnceReported = "PAID";
    private HttpServer server;
    private Traffic traffic;
    private Crowd crowd;

    @BeforeEach
    void gather() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        traffic =
                new Traffic(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), 1);
        var provider = new PaymentProvider("whsec_c2VjcmV0", Clock.systemUTC());
        crowd = new Crowd(traffic, new Terms(3, 1, 1, 100), Duration.ofSeconds(10), provider);
        crowd.gather("buyer", FIRST_BUYER_SIMPLY_PAYS, id -> id);
    }

    @AfterEach
    void stop() {
        traffic.close();
        server.stop(0);
    }

    @Test
    void aWatcherPollsWithoutItsTokenAndRevalidatesItsCopy() {
        crowd.watch("s", 1, System.nanoTime(), rateLimitNotices::incrementAndGet);
        await().until(() -> requests.size() >= 2);
        crowd.stopWatching().join();

        assertThat(requests).containsOnly("null GET /sales/s");
        assertThat(crowd.told().outcomes().get(Step.PAGE))
                .containsEntry("200", 1L)
                .containsOnlyKeys("200", "304");
    }

    @Test
    void watchersLeaveAGatewayThatLimitsThem() {
        limited = true;
        crowd.watch("s", 2, System.nanoTime(), rateLimitNotices::incrementAndGet);
        await().until(() -> rateLimitNotices.get() > 0);
        crowd.stopWatching().join();

        assertThat(rateLimitNotices).hasValue(1);
        assertThat(crowd.told().failedPagePolls()).isEqualTo(Map.of("429 RATE_LIMITED", 6L));
    }

    @Test
    void aWinnerSavesAnAddressPaysAndIsTimedUntilItSeesThat() {
        Waits waits = sell();

        assertThat(requests)
                .containsSubsequence(
                        "buyer-1 POST /sales/s/entry",
                        "buyer-1 POST /buy",
                        "buyer-1 GET /orders/o",
                        "buyer-1 PUT /orders/o/shipping-address",
                        "buyer-1 POST /orders/o/payments",
                        "null POST /webhooks/payments",
                        "buyer-1 GET /orders/o");
        assertThat(waits.heard().count()).isEqualTo(2);
        assertThat(waits.neverHeard()).isEqualTo(1);
        assertThat(List.of(waits.watchersHeard(), waits.winnersHeard(), waits.paid(), waits.reportToAnswer()))
                .allMatch(latency -> latency.count() == 1);
        assertThat(waits.expiredWhilePaying()).isZero();
        assertThat(crowd.told().mishaps()).isEmpty();
    }

    @Test
    void aPayerWhoseOrderExpiresIsCountedAndNotTimed() {
        statusOnceReported = "EXPIRED";

        Waits waits = sell();

        assertThat(waits.expiredWhilePaying()).isEqualTo(1);
        assertThat(waits.paid().count()).isZero();
    }

    private Waits sell() {
        crowd.watch("s", 1, System.nanoTime(), rateLimitNotices::incrementAndGet);
        crowd.rush("s").join();
        crowd.checkouts().join();
        return crowd.waits();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String buyer = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                .replace("Bearer ", "");
        String path = exchange.getRequestURI().getPath().replace("/api/v1", "");
        requests.add(buyer + " " + exchange.getRequestMethod() + " " + path);
        switch (path) {
            case "/sales/s" -> page(exchange);
            case "/sales/s/entry" -> {
                switch (buyer) {
                    case "buyer-1" -> reply(exchange, 200, "{'purchaseUrl':'/buy'}");
                    case "buyer-2" -> reply(exchange, 409, "{'code':'SOLD_OUT'}");
                    default -> reply(exchange, 503, "{'code':'OVERLOADED'}");
                }
            }
            case "/buy" -> reply(exchange, 202, "{'orderId':'o'}");
            case "/orders/o" -> {
                boolean reported = requests.contains("null POST /webhooks/payments");
                String status = reported ? statusOnceReported : "PENDING_PAYMENT";
                reply(exchange, 200, "{'status':'" + status + "','currency':'USD'}");
            }
            case "/orders/o/payments" -> reply(exchange, 201, "{'paymentId':'p'}");
            default -> reply(exchange, 200, "{}");
        }
    }

    private void page(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().add("ETag", "\"1\"");
        if (limited) {
            reply(exchange, 429, "{'code':'RATE_LIMITED'}");
        } else if ("\"1\"".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            try (exchange) {
                exchange.sendResponseHeaders(304, -1);
            }
        } else {
            reply(exchange, 200, "{}");
        }
    }

    private static void reply(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            if (status == 429 || status == 503) {
                exchange.getResponseHeaders().add("Retry-After", "0");
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(json.replace('\'', '"').getBytes(UTF_8));
        }
    }
}
