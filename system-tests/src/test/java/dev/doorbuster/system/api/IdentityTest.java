package dev.doorbuster.system.api;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.MACSigner;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Contract;
import dev.doorbuster.system.client.Contract.Operation;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class IdentityTest extends ShopTest {
    private final String secret = TestStack.settings().get("DOORBUSTER_JWT_SECRET");
    private final long inAnHour = Instant.now().plusSeconds(3600).getEpochSecond();

    @ParameterizedTest
    @CsvSource({
        "gateway, /orders",
        "order, /orders",
        "seckill, /admin/sales",
        "inventory, /admin/products/x/stock",
        "cart, /cart"
    })
    void aTokenThatProvesNothingIsRefusedByTheGatewayAndByEachService(String service, String path)
            throws JOSEException {
        Map<String, Object> good = Map.of("sub", "ann", "exp", inAnHour, "roles", List.of("admin"));
        Request request = visitor.at(TestStack.instance(service, 0)).get(path);
        assertThat(request.token(signed(good, secret)).send().status()).isIn(200, 404);

        request.token(signed(good, secret) + "!!!!").send().isRefused(401, "UNAUTHENTICATED");
        Map<String, String> tokens = Map.of(
                "expired",
                signed(changed(good, "exp", Instant.now().minusSeconds(120).getEpochSecond()), secret),
                "not yet valid",
                signed(changed(good, "nbf", inAnHour - 60), secret),
                "no exp",
                signed(changed(good, "exp", null), secret),
                "no sub",
                signed(changed(good, "sub", null), secret),
                "empty sub",
                signed(changed(good, "sub", ""), secret),
                "long sub",
                signed(changed(good, "sub", "x".repeat(129)), secret),
                "wrong key",
                signed(good, "another key, of at least 32 bytes"),
                "alg none",
                new PlainObject(new Payload(good)).serialize(),
                "no JWT",
                "a.b.c",
                "null header",
                "bnVsbA.e30.eA");
        assertThat(tokens)
                .allSatisfy(
                        (kind, token) -> assertThat(request.token(token).send().outcome())
                                .as(kind)
                                .isEqualTo("UNAUTHENTICATED"));
        request.header("Authorization", "Basic YW5uOnB3").send().isRefused(401, "UNAUTHENTICATED");
    }

    @Test
    void anExpiredTokenIsRefusedThoughItWasAcceptedBefore() throws JOSEException {
        Request request = visitor.get("/orders")
                .token(signed(Map.of("sub", "ann", "exp", Instant.now().getEpochSecond() + 5), secret));
        request.send().is(200);

        eventually(() -> request.send().isRefused(401, "UNAUTHENTICATED"));
    }

    @Test
    void theConsoleCanAskForItsUsersRole() throws JOSEException {
        String viewer = signed(Map.of("sub", "vera", "exp", inAnHour, "roles", List.of("viewer")), secret);
        Request role = admin.get("/admin/me");

        role.send().is(200).has("role", "admin");
        role.token(viewer).send().is(200).has("id", "vera").has("role", "viewer");
    }

    @TestFactory
    Stream<DynamicTest> everyProtectedRouteChecksTokenAndRoleAlsoPastTheGateway() throws JOSEException {
        String viewer = signed(Map.of("sub", "vera", "exp", inAnHour, "roles", List.of("viewer")), secret);
        String otherRoles =
                signed(Map.of("sub", "olga", "exp", inAnHour, "roles", List.of("Admin", "administrator")), secret);
        String guest = Caller.guest().token();
        return Contract.operations()
                .filter(Operation::needsToken)
                .map(operation -> dynamicTest(operation.toString(), () -> {
                    String path = operation.path().replaceAll("\\{\\w+}", "999999999");
                    for (URI host :
                            List.of(TestStack.gateway(), TestStack.instance(serviceOf(operation.method(), path), 0))) {
                        Request asBuyer = Caller.buyer().at(host).request(operation.method(), path);
                        asBuyer.without("Authorization").send().isRefused(401, "UNAUTHENTICATED");
                        if (!path.matches("/cart(?!/merge|/checkout).*")) {
                            asBuyer.token(guest).send().isRefused(403, "FORBIDDEN");
                        }
                        if (path.startsWith("/admin")) {
                            asBuyer.send().isRefused(403, "FORBIDDEN");
                            asBuyer.token(otherRoles).send().isRefused(403, "FORBIDDEN");
                            assertThat(asBuyer.token(viewer).send().outcome())
                                    .isIn(
                                            operation.method().equals("GET")
                                                    ? List.of("200", "NOT_FOUND")
                                                    : List.of("FORBIDDEN"));
                        }
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/%61dmin/sales",
                "//admin/sales",
                "/admin;v=1/sales",
                "/sales/../admin/sales",
                "/ADMIN/sales",
                "/admin/sales/"
            })
    void anotherSpellingOfAnAdminPathGivesABuyerNothing(String path) {
        for (URI host : List.of(TestStack.gateway(), TestStack.instance("seckill", 0))) {
            assertThat(ann.at(host).get(path).send().status()).isIn(400, 403, 404);
        }
    }

    @Test
    void anotherSpellingOfTheCheckoutsPathGivesAGuestNothing() {
        Product product = shop.product(1);
        Cart cart = shop.cartOf(Caller.guest()).add(1, product);

        for (String path : List.of("/cart/%63heckout", "/cart/checkout;v=1", "/cart//checkout", "/cart/checkout/")) {
            for (URI host : List.of(TestStack.gateway(), TestStack.instance("cart", 0))) {
                Answer answer = cart.owner()
                        .at(host)
                        .post(path)
                        .newKey()
                        .json(Map.of("expectedTotal", Product.LIST_PRICE))
                        .send();
                assertThat(answer.status()).as("%s", answer).isIn(400, 403, 404);
            }
        }
    }

    @Test
    void aRouteThatIsNotListedIsClosed() {
        for (String path : List.of("/reports", "/webhooks/shipping", "/products/x/margins")) {
            visitor.post(path).sendUnchecked().isRefused(401, "UNAUTHENTICATED");
            ann.get(path).sendUnchecked().isRefused(403, "FORBIDDEN");
        }
    }

    @Test
    void theGatewayKeepsInternalRoutesToItself() {
        admin.post("").path("/internal/attempts").json(List.of()).send().isNotFound();
        admin.get("").path("/actuator/prometheus").send().isNotFound();
    }

    @Test
    void theBatchRouteChecksEachAttemptByItself() {
        Sale sale = shop.saleOf(1).create();
        String anns = ann.headers().get("Authorization");
        String entry = ann.prepares(sale).request().path().replaceFirst(".*/", "");
        Request batch = visitor.at(TestStack.instance("seckill", 0)).post("").path("/internal/attempts");
        Function<List<?>, Answer> send = attempts ->
                batch.json(Map.of("saleId", sale.id(), "attempts", attempts)).sendUnchecked();

        JsonNode answers = send.apply(
                        List.of(Map.of(), Map.of("authorization", "Bearer a.b.c"), Map.of("authorization", anns)))
                .is(200)
                .json();
        Answer withoutKey =
                send.apply(List.of(Map.of("authorization", anns, "purchase", Map.of("entry", entry, "quantity", 1))));

        assertThat(each("status", answers.valueStream().toList())).containsExactly("401", "401", "200");
        assertThat(withoutKey.status()).as("%s", withoutKey).isLessThan(500);
    }

    @Test
    void buyersWhoseNamesOnlyLookAlikeAreDifferentBuyers() {
        String prefix = Caller.unique("b");
        List<Caller> buyers = Stream.of(
                        "zoe",
                        "Zoe",
                        "zoe ",
                        "zo\u00eb",
                        "zoe\u0308",
                        "😀",
                        "😁",
                        "a:b|c,\"d\" {e}\\",
                        "a\nb",
                        "李".repeat(128 - prefix.length()))
                .map(name -> Caller.named(prefix + name))
                .toList();
        Sale sale = shop.saleOf(buyers.size() + 1).create();

        List<Order> orders = Crowd.atOnce(
                buyers, buyer -> buyer.prepares(sale).key("same").wins().stored());

        for (Order order : orders) {
            Caller buyer = order.buyer();
            buyer.asksFor(1, sale).isRefused("LIMIT_REACHED");
            assertThat(each("id", buyer.get("/orders").items())).containsExactly(order.id());
            assertThat(each(
                            "id",
                            admin.get("/admin/orders?buyerId=" + URLEncoder.encode(buyer.name(), UTF_8))
                                    .items()))
                    .containsExactly(order.id());
        }
        buyers.subList(1, buyers.size())
                .forEach(other ->
                        other.get("/orders/" + orders.get(0).id()).send().isNotFound());
    }

    private static String serviceOf(String method, String path) {
        if (path.matches("/admin/(me|limits|blocklist|diagnosis/gateway)")) {
            return "gateway";
        }
        if (path.endsWith("/codes") && method.equals("GET")) {
            return "order";
        }
        if (path.startsWith("/cart") || path.startsWith("/admin/promotions")) {
            return "cart";
        }
        if (path.matches(".*/(statement|extend-payments)")) {
            return "order";
        }
        return path.matches(".*/(products|categories|images|shop|shipments).*")
                ? "inventory"
                : path.matches(".*/(sales|campaigns).*") ? "seckill" : "order";
    }

    private static Map<String, Object> changed(Map<String, Object> claims, String name, Object valueOrNull) {
        Map<String, Object> copy = new HashMap<>(claims);
        copy.compute(name, (key, old) -> valueOrNull);
        return copy;
    }

    private static String signed(Map<String, Object> claims, String key) throws JOSEException {
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims));
        token.sign(new MACSigner(key.getBytes(UTF_8)));
        return token.serialize();
    }
}
