package dev.doorbuster.system.client;

import static dev.doorbuster.system.harness.Waiting.eventually;

import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** A cart, as one of its owner's devices sees it. Methods that end in "ing" give a request that is not yet sent. */
public record Cart(Shop shop, Caller owner) {
    /** What only its owner changes, unlike prices and availability. */
    public record Contents(long version, Map<String, Integer> quantities, JsonNode coupons) {}

    public Cart at(URI instance) {
        return new Cart(shop, owner.at(instance));
    }

    /** A device that talks to one of the stack's two instances, by turns. No rate limit applies there. */
    public Cart device(int number) {
        return at(TestStack.instance("cart", number % 2));
    }

    public Answer read() {
        return owner.get("/cart").send().is(200);
    }

    public Contents contents() {
        Answer cart = read();
        return new Contents(
                cart.number("version"), quantities(cart), cart.json().get("coupons"));
    }

    /** By SKU, in the order of the lines. */
    public Map<String, Integer> quantities() {
        return quantities(read());
    }

    public static Map<String, Integer> quantities(Answer cartOrOrder) {
        Map<String, Integer> quantities = new LinkedHashMap<>();
        cartOrOrder
                .json()
                .required("lines")
                .forEach(line -> quantities.put(
                        line.get("sku").asString(), line.get("quantity").intValue()));
        return quantities;
    }

    /** Waits for both instances, whose caches follow a product or promotion by a moment. */
    public Cart soonShows(Consumer<Answer> check) {
        List.of(device(0), device(1)).forEach(device -> eventually(() -> check.accept(device.read())));
        return this;
    }

    public Cart soonShows(String field, Object value) {
        return soonShows(cart -> cart.has(field, value));
    }

    public Request adding(int quantity, Product product) {
        return owner.post("/cart/items").json(Map.of("sku", product.sku(), "quantity", quantity));
    }

    public Cart add(int quantity, Product product) {
        adding(quantity, product).send().is(200);
        return this;
    }

    public Request changing(Product product, String field, Object value) {
        return owner.request("PATCH", "/cart/items/" + product.sku()).json(Map.of(field, value));
    }

    public Cart addUnselected(int quantity, Product product) {
        add(quantity, product).changing(product, "selected", false).send().is(200);
        return this;
    }

    public Request removing(Product product) {
        return owner.request("DELETE", "/cart/items/" + product.sku());
    }

    public Request entering(String code) {
        return owner.put("/cart/coupons/" + code);
    }

    /** Asks until the instance that answers has heard of the code. */
    public Cart enter(Promotion coupon) {
        eventually(() -> entering(coupon.code()).send().is(200));
        return this;
    }

    public Request withdrawing(String code) {
        return owner.request("DELETE", "/cart/coupons/" + code);
    }

    public Request merging(Cart guests) {
        return owner.post("/cart/merge")
                .json(Map.of("guestToken", guests.owner().token()));
    }

    public Checkout checkout(long expectedTotal) {
        return new Checkout(
                owner,
                shop.promisedTo(owner),
                owner.post("/cart/checkout").newKey().json(Map.of("expectedTotal", expectedTotal)));
    }

    public CartEvents follow() {
        return new CartEvents(owner.get("/cart/events").stream());
    }
}
