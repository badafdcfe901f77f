package dev.doorbuster.cli.rehearsal;

import static dev.doorbuster.cli.rehearsal.traffic.AdminApi.call;
import static tools.jackson.databind.DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES;
import static tools.jackson.databind.DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES;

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
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The shop's side of a rehearsal: one product and its sale, through the admin routes. */
public record BackOffice(Traffic traffic, String token, String sku, Terms terms) {

    static final String HIDDEN = "rehearsal";
    static final String REQUIRES_ADDRESS = "requiresAddress";
    /** A figure that an answer lacks must not be audited as 0. */
    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(FAIL_ON_MISSING_CREATOR_PROPERTIES, FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    /** The product is inactive, which keeps it out of public lists and carts but not out of a sale. */
    public void stockProduct() {
        long price = terms.price();
        admin().put(product(), Map.of("title", "Rehearsal product", "price", price, "saleOnly", true, "active", false));
        admin().send(call("POST", product() + "/adjustments")
                .key(sku)
                .json(Map.of("delta", terms.stock(), "reason", "rehearsal")));
    }

    /** Returns the sale's id. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        return createSale(startsAt, endsAt, paymentWindow, Map.of());
    }

    /** Each call makes another sale of the product. {@code more} holds further fields of the sale. */
    public String createSale(Instant startsAt, Instant endsAt, Duration paymentWindow, Map<String, ?> more) {
        return admin().send(newSale(startsAt, endsAt, paymentWindow, more)
                        .key(UUID.randomUUID().toString()))
                .required("id")
                .asString();
    }

    public void editSale(String saleId, Map<String, ?> fields) {
        admin().send(call("PATCH", "/sales/" + saleId).json(fields));
    }

    /** What a draw has published so far, without its lists. */
    public JsonNode draw(String saleId) {
        return admin().send(Call.get(Step.ADMIN, "/api/v1/sales/" + saleId + "/draw?tickets=false"));
    }

    /** Returns the id of a sale that public lists leave out. It is empty if the deployment is too old to hide a sale. */
    Optional<String> createHiddenSale(Instant startsAt, Instant endsAt, Duration paymentWindow) {
        Call create = newSale(startsAt, endsAt, paymentWindow, Map.of(HIDDEN, true, REQUIRES_ADDRESS, true));
        // This try is not counted, since its refusal is no fault. After any other answer, the same key is sent again.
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
        return STRICT.treeToValue(admin().get(auditOf(saleId)), SaleAudit.class);
    }

    Stored read(String saleId, String newestEarlierRefundId, Instant now) {
        List<Order> orders = orders(saleId).stream().map(BackOffice::order).toList();
        Predicate<JsonNode> isEarlier =
                refund -> refund.required("id").asString().equals(newestEarlierRefundId);
        List<Refund> refunds = admin().list("/refunds?limit=1000", isEarlier).stream()
                .map(refund -> STRICT.treeToValue(refund, Refund.class))
                .toList();
        return new Stored(now, orders, refunds, stock(), audit(saleId));
    }

    public List<JsonNode> orders(String saleId) {
        String ofSale = "/orders?limit=1000&saleId=" + URLEncoder.encode(saleId, StandardCharsets.UTF_8);
        return admin().list(ofSale, order -> false);
    }

    public Stock stock() {
        return STRICT.treeToValue(admin().get(product() + "/stock"), Stock.class);
    }

    private static Order order(JsonNode order) {
        return new Order(
                order.required("id").asString(),
                order.required("buyerId").asString(),
                order.required("status").asString(),
                order.required("lines")
                        .valueStream()
                        .mapToLong(line -> line.required("quantity").asLong())
                        .sum(),
                order.required("total").asLong(),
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
}
