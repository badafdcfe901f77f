package dev.doorbuster.system.client;

import static dev.doorbuster.system.harness.Waiting.eventually;

import dev.doorbuster.cli.stack.Tokens;
import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Someone who calls the API, from an address of their own. Paths are relative to {@code /api/v1}. */
public record Caller(String name, URI host, Map<String, String> headers) {
    private static final AtomicInteger ADDRESSES = new AtomicInteger();

    public static Caller anonymous() {
        int n = ADDRESSES.incrementAndGet();
        String address = "10.%d.%d.%d".formatted(n >> 16, (n >> 8) & 255, n & 255);
        return new Caller("", TestStack.gateway(), Map.of("X-Forwarded-For", address));
    }

    /** A buyer whom no other test knows. */
    public static Caller buyer() {
        return named(unique("buyer"));
    }

    public static Caller named(String name) {
        return withToken(name, Tokens.mint(TestStack.settings().get("DOORBUSTER_JWT_SECRET"), name, false));
    }

    public static Caller admin() {
        String name = unique("admin");
        return withToken(name, Tokens.mint(TestStack.settings().get("DOORBUSTER_JWT_SECRET"), name, true));
    }

    public static Caller guest() {
        return withToken("", anonymous().post("/guest-tokens").send().is(201).text("token"));
    }

    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(24);
    }

    private static Caller withToken(String name, String token) {
        return new Caller(
                name, TestStack.gateway(), anonymous().get("").token(token).headers());
    }

    /** The same caller, talking to one instance of a service instead of the gateway. */
    public Caller at(URI instance) {
        return new Caller(name, instance, headers);
    }

    public String token() {
        return headers.get("Authorization").substring("Bearer ".length());
    }

    public Request get(String path) {
        return request("GET", path);
    }

    public Request post(String path) {
        return request("POST", path);
    }

    public Request put(String path) {
        return request("PUT", path);
    }

    public Request request(String method, String path) {
        return new Request(host, method, Contract.BASE + path, headers, "");
    }

    public Answer enters(Sale sale) {
        return post("/sales/" + sale.id() + "/entry").send();
    }

    /** Enters the sale and makes a purchase of one unit ready to send. */
    public Purchase prepares(Sale sale) {
        return withEntry(sale, enters(sale).is(200));
    }

    /** The answer to the purchase, or to the entry if that is refused already. */
    public Answer asksFor(int quantity, Sale sale) {
        Answer entry = enters(sale);
        return entry.status() == 200 ? withEntry(sale, entry).of(quantity).send() : entry;
    }

    public Order buys(Sale sale) {
        return buys(1, sale);
    }

    public Order buys(int quantity, Sale sale) {
        return new Order(asksFor(quantity, sale).is(202).text("orderId"), this);
    }

    /** Asks until the sale has units for this buyer, as it does a moment after some came back. */
    public Order soonBuys(int quantity, Sale sale) {
        AtomicReference<Order> order = new AtomicReference<>();
        eventually(() -> order.set(buys(quantity, sale)));
        return order.get();
    }

    private Purchase withEntry(Sale sale, Answer entry) {
        return new Purchase(
                sale, this, post("").path(entry.text("purchaseUrl")).newKey().json(Map.of("quantity", 1)));
    }
}
