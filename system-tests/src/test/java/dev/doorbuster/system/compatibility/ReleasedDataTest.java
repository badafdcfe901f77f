package dev.doorbuster.system.compatibility;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.compatibility.ReleasedData.Recorded;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/** Today's services start on what the last release stored. The tests share that one shop, so they run in order. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedDataTest {
    @TempDir
    static Path folder;

    private static Stack stack;
    private static String mysqlUrl;
    private static List<Recorded> recorded;
    private static String guestToken;

    private final Caller admin = Caller.admin();

    @BeforeAll
    static void openTheReleasedShop() throws Exception {
        mysqlUrl = Mysql.urlOfNewDatabase("released");
        var data = new ReleasedData();
        data.copyDataFolderTo(folder);
        stack = Stack.in(folder, Map.of("DOORBUSTER_MYSQL_URL", mysqlUrl), System.out);
        stack.startServers();
        Map<String, String> settings = new HashMap<>(stack.serviceEnvironment());
        settings.keySet().removeIf(name -> !name.matches("DOORBUSTER_(REDIS_URL|MYSQL_URL|.*_SECRET)"));
        assertThat(settings)
                .as("the secrets that the data folder gives the services")
                .containsEntry("DOORBUSTER_JWT_SECRET", data.secret("jwt"))
                .containsEntry("DOORBUSTER_WEBHOOK_SECRET", data.secret("webhook"))
                .containsEntry("DOORBUSTER_ENTRY_SECRET", data.secret("entry"));

        data.loadIntoMysql(mysqlUrl);
        data.loadIntoRedis(settings.get("DOORBUSTER_REDIS_URL"));
        recorded = data.answers();
        guestToken = data.guestToken();
        TestStack.standIn(settings);
    }

    @AfterAll
    static void closeIt() {
        TestStack.dismissStandIn();
        if (stack != null) {
            stack.down();
        }
    }

    @Test
    @org.junit.jupiter.api.Order(1)
    void theRoutesAnswerAsTheReleaseDid() {
        assertThat(recorded).isNotEmpty();
        eventually(() -> assertThat(differences()).isEmpty());
    }

    @Test
    @org.junit.jupiter.api.Order(2)
    void dataThatIsMisreadOrMissedWouldBeNoticed() {
        new JdbcTemplate(Mysql.dataSource(mysqlUrl)).update("UPDATE refunds SET amount = 99 WHERE amount = 100");
        Redis.run(redis -> redis.del(redis.keys("*:cart:g:*").get(0)));

        eventually(() -> assertThat(differences())
                .contains("admin /admin/refunds items 1 amount was 100, and is 99")
                .anyMatch(line -> line.startsWith("guest /cart lines")));
    }

    @Test
    @org.junit.jupiter.api.Order(3)
    void whatWasUnderWayGoesOn() {
        admin.put("/admin/writer").json(Map.of("paused", false)).send().is(200);
        Sale open = sale("open");
        Sale waiting = sale("waiting");
        Caller bob = Caller.named("bob");

        Order queued = new Order(answer("gus", "/orders/").required("id").asString(), Caller.named("gus"));
        queued.becomes("PENDING_PAYMENT").pay();

        // Bob repeats the purchase that the release accepted. A second order would be over his limit.
        String purchaseUrl = bob.enters(open).is(200).text("purchaseUrl");
        bob.post("")
                .path(purchaseUrl)
                .key("first")
                .json(Map.of("quantity", 1))
                .send()
                .is(202)
                .has("orderId", orderOf(bob, open).id());
        bob.asksFor(1, open).isRefused("LIMIT_REACHED");
        Caller.buyer().buys(open).becomes("PENDING_PAYMENT");

        orderOf(Caller.named("ann"), waiting).cancel().is(200);
        eventually(
                () -> bob.get("/sales/" + waiting.id() + "/me").send().is(200).has("outcome", "WON"));

        long total = answer("bob", "/cart").required("total").asLong();
        bob.post("/cart/checkout")
                .newKey()
                .json(Map.of("expectedTotal", total))
                .send()
                .is(201);

        eventually(() -> open.audit().has("balanced", true).has("queued", 0).has("sold", 2));
        eventually(() -> waiting.audit().has("balanced", true).has("held", 1));
    }

    @Test
    @org.junit.jupiter.api.Order(4)
    void theSearchFindsTheOrdersOfTheRelease() {
        assertThat(admin.get("/admin/orders?q=BOB").items())
                .isNotEmpty()
                .isEqualTo(admin.get("/admin/orders?buyerId=bob").items());
    }

    @Test
    @org.junit.jupiter.api.Order(9)
    void aCartsOrderKeepsTheTitleThatItsProductHadAtTheUpgrade() {
        admin.put("/admin/products/MUG")
                .json(Map.of("title", "Renamed", "price", 1900))
                .send()
                .is(200);

        assertThat(admin.get("/admin/orders?buyerId=cy").items())
                .filteredOn(order -> !order.has("saleId"))
                .map(order -> order.at("/lines/0/title").asString())
                .containsExactly("Mug 杯子");
    }

    private List<String> differences() {
        List<String> found = new ArrayList<>();
        for (Recorded then : recorded) {
            Caller caller = switch (then.user()) {
                case "admin" -> admin;
                case "guest" -> Caller.anonymous();
                default -> Caller.named(then.user());
            };
            var request = caller.get(then.path());
            JsonNode now = (then.user().equals("guest") ? request.token(guestToken) : request)
                    .send()
                    .json();
            compare(then.user() + " " + then.path(), then.answer(), now, found);
        }
        return found;
    }

    /** Today's answer may have more fields. */
    private static void compare(String where, JsonNode then, JsonNode now, List<String> found) {
        if (then.isObject()) {
            then.forEachEntry((name, value) -> compare(where + " " + name, value, now.path(name), found));
        } else if (then.isArray() && then.size() == now.size()) {
            for (int i = 0; i < then.size(); i++) {
                compare(where + " " + i, then.get(i), now.path(i), found);
            }
        } else if (!isSame(then, now) && !movesWithTime(where, then, now)) {
            found.add(where + " was " + then + ", and is " + now);
        }
    }

    /** The recording has 0 where the release wrote 0.0. */
    private static boolean isSame(JsonNode then, JsonNode now) {
        return then.equals(now) || (then.isNumber() && now.isNumber() && then.doubleValue() == now.doubleValue());
    }

    private static boolean movesWithTime(String where, JsonNode then, JsonNode now) {
        // An event's id is a hash that includes the event's time, and the test has moved that time.
        if (where.contains("/admin/events") && where.endsWith(" id")) {
            return now.asString("").startsWith("evt_");
        }
        // The shop was down until the test started it, and buyers get such an outage added to their time to pay.
        if (where.endsWith(" payBy") && now.isString()) {
            return Instant.parse(now.asString()).isAfter(Instant.parse(then.asString()));
        }
        return where.endsWith(" oldestQueuedSeconds") && now.asLong(0) > then.asLong();
    }

    private static JsonNode answer(String user, String pathStart) {
        return recorded.stream()
                .filter(then -> then.user().equals(user) && then.path().startsWith(pathStart))
                .findFirst()
                .orElseThrow()
                .answer();
    }

    private Sale sale(String campaign) {
        return new Sale(idIn("/admin/sales", Map.of("campaign", campaign)), List.of(), admin, new HashMap<>());
    }

    private static Order orderOf(Caller buyer, Sale sale) {
        return new Order(idIn("/admin/orders", Map.of("buyerId", buyer.name(), "saleId", sale.id())), buyer);
    }

    /** The id of the item that had these fields in one of the release's lists. */
    private static String idIn(String list, Map<String, String> fields) {
        return answer("admin", list)
                .required("items")
                .valueStream()
                .filter(item -> fields.keySet().stream()
                        .allMatch(name -> item.path(name).asString("").equals(fields.get(name))))
                .findFirst()
                .orElseThrow()
                .required("id")
                .asString();
    }
}
