package dev.doorbuster.cli.rehearsal;

import static dev.doorbuster.cli.rehearsal.traffic.AdminApi.call;

import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Stored.Refund;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** The shop's side of a rehearsal: one product and its sale, through the admin routes. */
public record BackOffice(Traffic traffic, String token, String sku, Terms terms) {

    static final String HIDDEN = "rehearsal";
    static final String REQUIRES_ADDRESS = "requiresAddress";

    /** The product is inactive, which keeps it out of public lists and carts but not out of a sale. */
    public void stockProduct() {
        admin().put(
                        product(),
                        Map.of(
                                "title",
                                "Rehearsal product",
                                "price",
                                terms.price(),
                                "saleOnly",
                                true,
                                "active",
                                false));
        admin().send(call("POST", product() + "/adjustments")
                .key(sku)
                .json(Map.of("delta", terms.stock(), "reason", "rehearsal")));
    }

    /** Returns the sale's id. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        return createSale(startsAt, endsAt, paymentWindow, Map.of());
    }

    /** With further fields. Each call makes another sale of the product. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow, Map<String, ?> more) {
        return admin().send(newSale(startsAt, endsAt, paymentWindow, more)
                        .key(UUID.randomUUID().toString()))
                .required("id")
                .asString();
    }

    void editSale(String saleId, Map<String, ?> fields) {
        admin().send(call("PATCH", "/sales/" + saleId).json(fields));
    }

    /** What a draw has published so far, without its lists. */
    public JsonNode draw(String saleId) {
        return admin().send(Call.get(Step.ADMIN, "/api/v1/sales/" + saleId + "/draw?tickets=false"));
    }

    /** Returns the id of a sale that public lists leave out; empty if the deployment is too old to know of such. */
    Optional<String> createHiddenSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        Call create = newSale(startsAt, endsAt, paymentWindow, Map.of(HIDDEN, true, REQUIRES_ADDRESS, true));
        // Asked aside, since this refusal is no finding. Any other answer is got again with the same key.
        Reply reply = traffic.peek(create.bearer(token));
        return reply.status() == 400 && reply.describe().contains(HIDDEN + " is not a known field")
                ? Optional.empty()
                : Optional.of(admin().send(create).required("id").asString());
    }

    private Call newSale(Instant startsAt, Instant endsAt, Duration paymentWindow, Map<String, ?> more) {
        Map<String, Object> fields = new HashMap<>(more);
        fields.put("items", List.of(Map.of("sku", sku, "price", terms.price(), "quantity", terms.stock())));
        fields.put("perBuyerLimit", terms.perBuyerLimit());
        fields.put("startsAt", startsAt.toString());
        fields.put("endsAt", endsAt.toString());
        fields.put("paymentWindowSeconds", paymentWindow.toSeconds());
        return call("POST", "/sales").key(sku).json(fields);
    }

    public void endSale(String saleId) {
        admin().send(end(saleId));
    }

    /** Ends the sale on the way out: one try, whose failure must not hide why the rehearsal stopped. */
    void abandon(String saleId) {
        traffic.sendOnce(end(saleId).bearer(token));
    }

    /** One try, which may fail and is no part of the rehearsal's figures. */
    Reply peekAtAudit(String saleId) {
        return traffic.peek(call("GET", auditOf(saleId)).bearer(token));
    }

    boolean sellsAtGate(String saleId) {
        return admin().get(auditOf(saleId)).required("path").asString().equals("GATE");
    }

    /** Refunds cannot be listed by sale. This marks where those of earlier sales begin; empty if there are none. */
    String newestRefundId() {
        return admin().get("/refunds?limit=1")
                .required("items")
                .path(0)
                .path("id")
                .asString("");
    }

    public SaleAudit audit(String saleId) {
        JsonNode audit = admin().get(auditOf(saleId));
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
        List<Order> orders = admin()
                .list("/orders?limit=1000&saleId=" + URLEncoder.encode(saleId, StandardCharsets.UTF_8), order -> false)
                .stream()
                .map(BackOffice::order)
                .toList();
        List<Refund> refunds = admin()
                .list(
                        "/refunds?limit=1000",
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
        JsonNode stock = admin().get(product() + "/stock");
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

    public static Call end(String saleId) {
        return call("POST", "/sales/" + saleId + "/end");
    }

    private static String auditOf(String saleId) {
        return "/sales/" + saleId + "/audit";
    }

    private String product() {
        return "/products/" + sku;
    }

    private AdminApi admin() {
        return new AdminApi(traffic, token);
    }

    private static long number(JsonNode node, String field) {
        return node.required(field).asLong();
    }
}
