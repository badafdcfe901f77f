package dev.doorbuster.system.client;

import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.util.Set;

/** One checkout with its idempotency key: sending it again is a retry. The shop remembers every 201. */
public record Checkout(Caller buyer, Set<String> promised, Request request) {
    public Checkout key(String key) {
        return new Checkout(buyer, promised, request.key(key));
    }

    public Checkout at(URI instance) {
        return new Checkout(buyer, promised, request.at(instance));
    }

    public Answer send() {
        return noted(request.send());
    }

    public Answer sendOnce() {
        return noted(request.sendOnce());
    }

    public Order succeeds() {
        return new Order(send().is(201).text("orderId"), buyer.at(TestStack.gateway()));
    }

    private Answer noted(Answer answer) {
        if (answer.status() == 201) {
            promised.add(answer.text("orderId"));
        }
        return answer;
    }
}
