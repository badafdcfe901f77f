package dev.doorbuster.system.sale;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends seeded mixes of extreme times, numbers and texts through a sale's whole life. Each request is accepted or gets a 4xx,
 * and what was accepted can be read back: at once, after the gate is rebuilt, and by instances that have just started.
 * {@code -Dedges.seed=17} tries other mixes, and {@code -Dedges.sales=50} more of them.
 */
class EdgeValuesTest extends ShopTest {
    private static final int SALES = Integer.getInteger("edges.sales", 5);
    private static final List<String> CASES = List.of("refused", "ticket", "order", "address", "refund");
    private static final String LAST_TIME = "9999-12-31T23:59:59.999Z";
    private static final List<String> PIECES =
            List.of("a", "é", "汉", "😀", "\"", "\\", "'", "%_", "a b", "a\n", "a\0", "=1;", "${x}", "{}");

    private final long seed = Long.getLong("edges.seed", 1);
    private final Random random = new Random(seed);
    private final List<Sale> sales = new ArrayList<>();
    /** Each reads something back from a seckill instance or an order instance, and compares it with what was sent. */
    private final List<Consumer<URI>> saleReads = new ArrayList<>();

    private final List<Consumer<URI>> orderReads = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private final Events events = new Events();

    @AfterEach
    void endSales() {
        sales.forEach(Sale::end);
    }

    @Test
    void whateverIsAcceptedCanBeReadBack() throws IOException {
        // A few more sales are tried if the first ones have missed a case.
        while (sales.size() < SALES || (sales.size() < SALES + 20 && !seen.containsAll(CASES))) {
            trySale();
        }
        assertThat(seen).as("what seed %d came across", seed).containsAll(CASES);
        readBack(TestStack.gateway(), TestStack.gateway());

        sales.forEach(sale ->
                admin.post("/admin/sales/" + sale.id() + "/rebuild").send().is(200));
        try (ExtraInstance seckill = ExtraInstance.of("seckill", settings -> {});
                ExtraInstance order = ExtraInstance.of("order", settings -> {})) {
            readBack(seckill.awaitReady(), order.awaitReady());
        }
    }

    @Test
    void noExtensionMovesADeadlinePastTheLastTimeThatCanBeWritten() {
        Sale sale = shop.saleOf(1).create();
        Order order = ann.buys(sale).stored();
        Mysql.jdbc()
                .update(
                        "UPDATE orders SET pay_by_ms = ? WHERE id = ?",
                        Instant.parse(LAST_TIME).toEpochMilli() - 1,
                        order.id());

        sale.extending(60).send().is(200);

        order.read().has("payBy", LAST_TIME);
        order.cancel().is(200);
    }

    private void readBack(URI seckill, URI order) {
        saleReads.forEach(read -> read.accept(seckill));
        orderReads.forEach(read -> read.accept(order));
    }

    private void trySale() {
        Product product = new Product(Caller.unique("sku"), admin);
        product.saving(text(255)).send().is(201);
        product.adjustment(Bounds.UNITS).send().is(200);
        long quantity = edge(List.of((long) Bounds.UNITS_PER_BUYER, (long) Bounds.UNITS), 0L, Bounds.UNITS + 1L);
        long price = edge(List.of(0L, 1L, Bounds.PRICE, Bounds.PRICE), -1L, Long.MAX_VALUE);
        Map<String, Object> terms = anyTerms();
        Map<String, Object> body = new HashMap<>(terms);
        body.put("items", List.of(Map.of("sku", product.sku(), "price", price, "quantity", quantity)));
        Answer created = admin.post("/admin/sales").newKey().json(body).send();
        if (!accepted(created)) {
            return;
        }
        Sale sale = new Sale(created.text("id"), List.of(product), admin, new HashMap<>());
        sales.add(sale);
        for (String action : List.of("pause", "resume")) {
            admin.post("/admin/campaigns/" + action)
                    .json(Map.of("campaign", terms.get("campaign")))
                    .send()
                    .is(200);
        }
        saleReads.add(host -> {
            Request list = admin.at(host)
                    .get("/admin/sales?campaign=" + URLEncoder.encode((String) terms.get("campaign"), UTF_8));
            assertThat(each("id", list.items())).contains(sale.id());
            Answer page =
                    visitor.at(host).get("/sales/" + sale.id()).send().is(200).has("items/0/price", price);
            terms.forEach((field, value) ->
                    assertThat(page.json().get(field)).as(field).isEqualTo(asJson(value)));
            assertThat(admin.at(host)
                            .get("/admin/sales/" + sale.id() + "/audit")
                            .send()
                            .flag("balanced"))
                    .isTrue();
        });
        orderReads.add(host -> assertThat(admin.at(host)
                        .get("/admin/sales/" + sale.id() + "/statement")
                        .send()
                        .is(200)
                        .flag("balanced"))
                .isTrue());
        for (int i = 0; i < 2; i++) {
            tryBuying(sale, terms.containsKey("drawAt"), created.number("perBuyerLimit"));
        }
    }

    private Map<String, Object> anyTerms() {
        Map<String, Object> terms = new HashMap<>();
        terms.put(
                "endsAt",
                edge(List.of(LAST_TIME, "2999-01-01T00:00:00Z"), "0000-01-01T00:00:00Z", "+10000-01-01T00:00:00Z"));
        terms.put("campaign", anyText(128));
        terms.put("perBuyerLimit", edge(List.of(1L, (long) Bounds.UNITS_PER_BUYER), 0L, Integer.MAX_VALUE + 1L));
        terms.put("shippingFee", edge(List.of(0L, Bounds.PRICE), -1L, Bounds.PRICE + 1));
        terms.put("paymentWindowSeconds", edge(List.of(3600, 30 * 24 * 3600), 0, Integer.MAX_VALUE));
        switch (random.nextInt(6)) {
            case 0 -> terms.put("startsAt", "2998-12-31T23:59:59.999Z");
            case 1 ->
                terms.putAll(
                        Map.of("mode", "DRAW", "drawAt", "2998-12-31T23:59:59.999Z", "beaconSource", anyText(500)));
            case 2 ->
                terms.put(
                        "eligibility",
                        Map.of(
                                "requiredClaim",
                                anyText(200),
                                "requiredValue",
                                anyText(200),
                                "minAccountAgeSeconds",
                                Integer.MAX_VALUE));
            default -> terms.put("waitingList", random.nextBoolean());
        }
        return terms;
    }

    private void tryBuying(Sale sale, boolean isDraw, long limit) {
        Caller buyer = Caller.named(Caller.unique("b") + text(114).replaceAll("\\p{Cntrl}", "?"));
        Map<String, Long> wanted = Map.of("quantity", edge(List.of(1L, limit), 0L, (long) Integer.MAX_VALUE));
        Answer entry = buyer.post("/sales/" + sale.id() + "/entry").json(wanted).send();
        if (!accepted(entry)) {
            return;
        }
        if (isDraw) {
            seen.add("ticket");
            saleReads.add(host -> {
                buyer.at(host)
                        .get("/sales/" + sale.id() + "/me")
                        .send()
                        .has("ticket", entry.text("ticket"))
                        .has("quantity", wanted.get("quantity"));
                visitor.at(host).get("/sales/" + sale.id() + "/draw").send().is(200);
            });
            return;
        }
        Request purchase = buyer.post("")
                .path(entry.text("purchaseUrl"))
                .key("k".repeat(128))
                .json(wanted);
        Answer claimed = purchase.send();
        if (accepted(claimed)) {
            seen.add("order");
            Order order = new Order(claimed.text("orderId"), buyer);
            eventually(() -> assertThat(order.read().text("status")).isNotEqualTo("QUEUED"));
            saleReads.add(host -> purchase.at(host).send().is(202).has("orderId", order.id()));
            orderReads.add(host -> {
                buyer.at(host)
                        .get("/orders")
                        .send()
                        .has("items/0/buyerId", buyer.name())
                        .has("items/0/lines/0/quantity", wanted.get("quantity"));
                assertThat(exported(host, "/admin/orders?saleId=" + sale.id())).contains(order.id());
                assertThat(events.of(order.id()).get(0).at("/data/buyerId").asString())
                        .isEqualTo(buyer.name());
            });
            tryAddress(order);
            tryPaying(order);
        }
    }

    private void tryAddress(Order order) {
        Map<String, String> address = Map.of(
                "name",
                anyText(200),
                "line1",
                anyText(200),
                "line2",
                anyText(200),
                "city",
                anyText(100),
                "postalCode",
                anyText(20),
                "country",
                anyText(100));
        if (accepted(order.addressing().json(address).send())) {
            seen.add("address");
            orderReads.add(host -> assertThat(order.buyer()
                            .at(host)
                            .get("/orders/" + order.id())
                            .send()
                            .json()
                            .get("shippingAddress"))
                    .isEqualTo(asJson(address)));
        }
    }

    /** One report for the right amount, and two that are due back. Together they can exceed a {@code long}. */
    private void tryPaying(Order order) {
        Answer stored = order.read();
        for (long amount : List.of(
                stored.number("total"),
                Long.MAX_VALUE,
                edge(List.of(0L, (1L << 53) + 1, Long.MAX_VALUE), -1L, Long.MIN_VALUE))) {
            String paymentId = Caller.unique("p") + anyText(114);
            String currency = edge(List.of(stored.text("currency"), stored.text("currency"), "ZZZ"), "US", "€€€");
            Map<String, Object> data = Map.of(
                    "orderId",
                    order.id(),
                    "paymentId",
                    paymentId,
                    "amount",
                    amount,
                    "currency",
                    currency,
                    "providerRef",
                    text(600));
            if (accepted(Payment.signed(
                            visitor.post("/webhooks/payments").json(Map.of("type", "payment.succeeded", "data", data)))
                    .send())) {
                orderReads.add(host -> {
                    assertThat(admin.at(host)
                                    .get("/admin/payments?orderId=" + order.id())
                                    .items())
                            .filteredOn(payment -> payment.get("id").asString().equals(paymentId))
                            .map(payment -> payment.get("amount").longValue())
                            .containsExactly(amount);
                    assertThat(exported(host, "/admin/payments?orderId=" + order.id()))
                            .isNotEmpty();
                });
            }
        }
        long amount = edge(List.of(1L, stored.number("total")), 0L, Long.MAX_VALUE);
        Answer refund = order.refunding(random.nextBoolean())
                .with("amount", Long.toString(amount))
                .send();
        if (accepted(refund)) {
            seen.add("refund");
            new Refund(refund.has("amount", amount).text("id")).succeeds();
            orderReads.add(host -> assertThat(exported(host, "/admin/refunds?status=DONE&orderId=" + order.id()))
                    .containsExactly(refund.text("id")));
        }
    }

    private boolean accepted(Answer answer) {
        assertThat(answer.status()).as("with seed %d, %s", seed, answer).isLessThan(500);
        if (answer.status() >= 400) {
            seen.add("refused");
        }
        return answer.status() < 400;
    }

    /** The ids in a list's CSV. */
    private List<String> exported(URI host, String list) {
        String file = admin.at(host)
                .get(list)
                .header("Accept", "text/csv")
                .send()
                .is(200)
                .body();
        try (CSVParser rows = CSVParser.parse(file, CSVFormat.EXCEL)) {
            return rows.stream().skip(1).map(row -> row.get(0)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Mostly one of the allowed values. */
    private <T> T edge(List<T> allowed, T tooSmall, T tooLarge) {
        return switch (random.nextInt(30)) {
            case 0 -> tooSmall;
            case 1 -> tooLarge;
            default -> allowed.get(random.nextInt(allowed.size()));
        };
    }

    private String anyText(int longest) {
        return edge(List.of(text(longest), text(4)), "", text(longest) + "abcd");
    }

    /** One awkward piece, repeated up to this length. */
    private String text(int length) {
        String piece = PIECES.get(random.nextInt(PIECES.size()));
        return piece.repeat(length / piece.length());
    }

    private static JsonNode asJson(Object value) {
        return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(value));
    }
}
