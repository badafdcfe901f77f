package dev.doorbuster.system.client;

import java.util.Map;

/** A refund, as the shop's backend reports it. */
public record Refund(String id) {
    public static Refund of(Request request) {
        return new Refund(request.send().is(201).has("status", "DUE").text("id"));
    }

    /** An admin's request to refund some units of one line. */
    public static Request ofUnits(int quantity, Product product, Order order, boolean restock) {
        return order.refunding(restock)
                .with("lines", "[{\"sku\": \"%s\", \"quantity\": %d}]".formatted(product.sku(), quantity));
    }

    public Refund succeeds() {
        return send(event("refund.succeeded"));
    }

    public Refund fails() {
        return send(event("refund.failed"));
    }

    /** {@code timestamp} is a piece of JSON text. */
    public Refund isReported(String type, String timestamp) {
        return send(event(type).with("timestamp", timestamp));
    }

    /** Not yet signed. */
    public Request event(String type) {
        return Caller.anonymous().post("/webhooks/payments").json(Map.of("type", type, "data", Map.of("refundId", id)));
    }

    private Refund send(Request event) {
        Payment.signed(event).send().is(200);
        return this;
    }
}
