package dev.doorbuster.system.operations;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.cart.Stores;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Logs;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Besides, the tests' client checks on every exchange that there is one id, and that a problem repeats it. */
@Packaged
class RequestIdTest extends ShopTest {
    private static final String ID = "X-Request-Id";

    @Test
    void aWellFormedIdIsKeptWhicheverLayerAnswersAndNoRefusalIsLogged() {
        Sale sale = shop.saleOf(1).create();
        ann.buys(sale);
        shop.cartOf(bob).add(1, shop.product(1));
        List<Request> requests = List.of(
                visitor.get("/time"),
                visitor.get("/sales/" + sale.id()),
                visitor.get("/orders"),
                visitor.get("/nowhere"),
                visitor.post("/sales/" + sale.id() + "/entry"),
                bob.post("/sales/" + sale.id() + "/entry"),
                bob.get("/cart"),
                bob.get("/orders/none"),
                bob.get("/admin/sales"),
                bob.at(TestStack.instance("order", 0)).get("/orders/none"),
                bob.at(TestStack.instance("seckill", 0)).post("/sales/" + sale.id() + "/entry"));

        for (Request request : requests) {
            String id = Caller.unique("Aa0._:");
            assertThat(request.header(ID, id).send().header(ID)).isEqualTo(id);
            assertThat(Logs.of(id)).isEmpty();
        }
    }

    @Test
    void anyOtherIdIsReplacedByANewOne() {
        for (Caller caller : List.of(visitor, visitor.at(TestStack.instance("order", 0)))) {
            Request refused = caller.get("/orders");
            assertThat(Stream.of("", "a b", "a,b", "\"}", "<b>", "x".repeat(65), ann.token())
                            .map(id -> refused.header(ID, id).send().header(ID)))
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id.matches("[0-9a-f]{16}"));
            refused.header(ID, "x".repeat(64)).send().has("requestId", "x".repeat(64));
        }
    }

    @Test
    void whatTheGatewayCannotParseHasAnIdAndNoLine() {
        long before = linesOfLibraries();

        for (Request request : List.of(
                visitor.get("/products/" + "x".repeat(5000)), ann.get("/time").header("Cookie", "x".repeat(15_000)))) {
            Answer answer = request.sendOnceUnchecked();
            assertThat(answer.has("code", "TOO_LARGE").text("requestId")).isEqualTo(answer.header(ID));
        }

        assertThat(linesOfLibraries()).isEqualTo(before);
    }

    @Test
    void eachMemberOfABatchKeepsItsOwnId() {
        Sale sale = shop.saleOf(1000).create();
        List<Purchase> overTheLimit =
                Crowd.atOnce(60, i -> Caller.buyer().prepares(sale).of(2));

        Crowd.atOnce(
                overTheLimit,
                purchase -> purchase.request()
                        .header(ID, purchase.buyer().name())
                        .send()
                        .isRefused("LIMIT_REACHED")
                        .has("requestId", purchase.buyer().name()));
    }

    @Test
    void anAdminsChangeIsFoundByTheIdOfItsAnswer() {
        Sale sale = shop.saleOf(1).create();
        Answer paused = sale.pause().is(200);
        Answer refused = admin.put("/admin/limits").body("[]").send().is(400);

        eventually(() -> assertThat(Logs.of(paused.header(ID)))
                .map(line -> fields(line, "service", "level", "by", "status"))
                .containsExactly("seckill INFO " + admin.name() + " 200"));
        eventually(() -> assertThat(Logs.of(refused.text("requestId")))
                .map(line -> fields(line, "service", "path"))
                .containsExactly("gateway /api/v1/admin/limits"));
    }

    @Test
    void aFaultInACartsBatchIsLoggedByTheServiceUnderTheClientsId() {
        long total = shop.cartOf(ann).add(1, shop.product(1)).read().number("total");

        Mysql.jdbc()
                .execute("ALTER TABLE cart_checkouts ADD CONSTRAINT not_ann CHECK (owner NOT LIKE '%" + ann.name()
                        + "')");
        try {
            ann.post("/cart/checkout")
                    .newKey()
                    .json(Map.of("expectedTotal", total))
                    .header(ID, ann.name())
                    .sendOnceUnchecked()
                    .is(500)
                    .has("requestId", ann.name());
        } finally {
            Mysql.jdbc().execute("ALTER TABLE cart_checkouts DROP CONSTRAINT not_ann");
        }

        // Once in the batch, and once when the gateway has sent the request on by itself.
        assertThat(Logs.of(ann.name()))
                .hasSize(2)
                .allSatisfy(line -> assertThat(fields(line, "service", "level", "stack_trace"))
                        .startsWith("cart ERROR ")
                        .contains("not_ann"));
    }

    @Test
    void aFaultIsLoggedWithoutTheCredentialsThatItQuotes() {
        Stores.awaitStored(shop.cartOf(ann).add(1, shop.product(1)));

        // No longer a number, so the exception quotes it.
        Redis.run(redis -> redis.hset(Stores.key(shop.cartOf(ann)), "version", ann.token() + " redis://:hunter2@host"));
        ann.get("/cart").header(ID, ann.name()).sendOnce().is(200);

        assertThat(Logs.of(ann.name()))
                .singleElement()
                .satisfies(line -> assertThat(fields(line, "service", "level", "stack_trace"))
                        .startsWith("cart ERROR ")
                        .contains("*** redis://***@host"));
        String all = Logs.lines().toString();
        for (String secret : List.of("JWT_SECRET", "ENTRY_SECRET", "WEBHOOK_SECRET", "MYSQL_PASSWORD", "REDIS_URL")) {
            assertThat(all.contains(TestStack.settings().get("DOORBUSTER_" + secret)))
                    .as("%s is in a log", secret)
                    .isFalse();
        }
    }

    @Test
    void aFaultInABatchOfAttemptsIsLoggedByTheServiceUnderTheClientsId() {
        Sale sale = shop.saleOf(1).create();
        String gate = "doorbuster:{" + sale.id() + "}:gate";

        Redis.run(redis -> {
            redis.hset(gate, "rules", "unreadable");
            try {
                ann.post("/sales/" + sale.id() + "/entry")
                        .header(ID, ann.name())
                        .sendOnce()
                        .isRefused(503, "UNAVAILABLE");
            } finally {
                redis.hset(gate, "rules", "");
            }
        });

        assertThat(Logs.of(ann.name()))
                .map(line -> fields(line, "service", "level"))
                .contains("seckill ERROR");
    }

    private static long linesOfLibraries() {
        return Logs.lines().stream()
                .filter(line -> line.path("logger_name").asString().matches("(reactor|io\\.netty)\\..*"))
                .count();
    }

    private static String fields(JsonNode line, String... names) {
        return String.join(
                " ",
                Stream.of(names).map(name -> line.required(name).asString()).toList());
    }
}
