package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Stored.Refund;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The shop's side of a rehearsal: one product and its sale, through the admin routes. */
public record BackOffice(Traffic traffic, String token, String sku, Terms terms) {

    private static final String ADMIN = "/api/v1/admin";
    static final String HIDDEN = "rehearsal";
    static final String REQUIRES_ADDRESS = "requiresAddress";
    private static final int MAX_PAGES = 500;

    /** The product is inactive, which keeps it out of public lists and carts but not out of a sale. */
    public void stockProduct() {
        send(Call.put(Step.ADMIN, product())
                .json(Map.of("title", "Rehearsal product", "price", terms.price(), "saleOnly", true, "active", false)));
        send(Call.post(Step.ADMIN, product() + "/adjustments")
                .key(sku)
                .json(Map.of("delta", terms.stock(), "reason", "rehearsal")));
    }

    /** Returns the sale's id. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        return createSale(startsAt, endsAt, paymentWindow, Map.of());
    }

    /** With further fields. Each call makes another sale of the product. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow, Map<String, ?> more) {
        return send(newSale(startsAt, endsAt, paymentWindow, more)
                        .key(UUID.randomUUID().toString()))
                .required("id")
                .asString();
    }

    void editSale(String saleId, Map<String, ?> fields) {
        send(new Call(Step.ADMIN, "PATCH", ADMIN + "/sales/" + saleId, Map.of(), null).json(fields));
    }

    /** What a draw has published so far, without its lists. */
    public JsonNode draw(String saleId) {
        return get("/api/v1/sales/" + saleId + "/draw?tickets=false");
    }

    /** Returns the id of a sale that public lists leave out; empty if the deployment is too old to know of such. */
    Optional<String> createHiddenSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        Call call = newSale(startsAt, endsAt, paymentWindow, Map.of(HIDDEN, true, REQUIRES_ADDRESS, true));
        // Asked aside, since this refusal is no finding. Any other answer is got again with the same key.
        Reply reply = traffic.peek(call.bearer(token));
        return reply.status() == 400 && reply.describe().contains(HIDDEN + " is not a known field")
                ? Optional.empty()
                : Optional.of(send(call).required("id").asString());
    }

    private Call newSale(Instant startsAt, Instant endsAt, Duration paymentWindow, Map<String, ?> more) {
        Map<String, Object> fields = new HashMap<>(more);
        fields.put("items", List.of(Map.of("sku", sku, "price", terms.price(), "quantity", terms.stock())));
        fields.put("perBuyerLimit", terms.perBuyerLimit());
        fields.put("startsAt", startsAt.toString());
        fields.put("endsAt", endsAt.toString());
        fields.put("paymentWindowSeconds", paymentWindow.toSeconds());
        return Call.post(Step.ADMIN, ADMIN + "/sales").key(sku).json(fields);
    }

    public void endSale(String saleId) {
        send(end(saleId));
    }

    /** Ends the sale on the way out: one try, whose failure must not hide why the rehearsal stopped. */
    void abandon(String saleId) {
        traffic.sendOnce(end(saleId).bearer(token));
    }

    /** One try, which may fail and is no part of the rehearsal's figures. */
    Reply peekAtAudit(String saleId) {
        return traffic.peek(Call.get(Step.ADMIN, auditOf(saleId)).bearer(token));
    }

    boolean sellsAtGate(String saleId) {
        return get(auditOf(saleId)).required("path").asString().equals("GATE");
    }

    /** Refunds cannot be listed by sale. This marks where those of earlier sales begin; empty if there are none. */
    String newestRefundId() {
        return get(ADMIN + "/refunds?limit=1")
                .required("items")
                .path(0)
                .path("id")
                .asString("");
    }

    public SaleAudit audit(String saleId) {
        JsonNode audit = get(auditOf(saleId));
        return new SaleAudit(
                number(audit, "quantity"),
                number(audit, "remaining"),
                number(audit, "queued"),
                number(audit, "held"),
                number(audit, "sold"),
                number(audit, "returned"),
                audit.required("balanced").asBoolean(),
                audit.required("settled").asBoolean());
    }

    Stored read(String saleId, String newestEarlierRefundId, Instant now) {
        List<Order> orders = list(ADMIN + "/orders?limit=1000&saleId=" + encode(saleId), order -> false).stream()
                .map(BackOffice::order)
                .toList();
        List<Refund> refunds = list(
                        ADMIN + "/refunds?limit=1000",
                        refund -> refund.required("id").asString().equals(newestEarlierRefundId))
                .stream()
                .map(refund -> new Refund(
                        refund.required("orderId").asString(),
                        refund.required("paymentId").asString(),
                        number(refund, "amount")))
                .toList();

        return new Stored(now, orders, refunds, stock(), audit(saleId));
    }

    public Stock stock() {
        JsonNode stock = get(product() + "/stock");
        return new Stock(
                number(stock, "total"),
                number(stock, "available"),
                number(stock, "allocated"),
                number(stock, "held"),
                number(stock, "sold"));
    }

    private static Order order(JsonNode order) {
        return new Order(
                order.required("id").asString(),
                order.required("buyerId").asString(),
                order.required("status").asString(),
                order.required("lines")
                        .valueStream()
                        .mapToLong(line -> number(line, "quantity"))
                        .sum(),
                number(order, "total"),
                order.hasNonNull("payBy") ? Instant.parse(order.get("payBy").asString()) : null);
    }

    private List<JsonNode> list(String path, Predicate<JsonNode> stopAt) {
        var items = new ArrayList<JsonNode>();
        String cursor = "";
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            JsonNode page = get(cursor.isEmpty() ? path : path + "&cursor=" + encode(cursor));
            for (JsonNode item : page.required("items")) {
                if (stopAt.test(item)) {
                    return items;
                }
                items.add(item);
            }
            if (!page.hasNonNull("nextCursor")) {
                return items;
            }
            cursor = page.get("nextCursor").asString();
        }
        throw new Failure("GET " + path + " had not ended after " + MAX_PAGES + " pages");
    }

    public static Call end(String saleId) {
        return Call.post(Step.ADMIN, ADMIN + "/sales/" + saleId + "/end");
    }

    private static String auditOf(String saleId) {
        return ADMIN + "/sales/" + saleId + "/audit";
    }

    private String product() {
        return ADMIN + "/products/" + sku;
    }

    private JsonNode get(String path) {
        return send(Call.get(Step.ADMIN, path));
    }

    private JsonNode send(Call call) {
        return traffic.require(call.bearer(token));
    }

    private static long number(JsonNode node, String field) {
        return node.required(field).asLong();
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, StandardCharsets.UTF_8);
    }
}
