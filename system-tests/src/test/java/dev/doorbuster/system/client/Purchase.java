package dev.doorbuster.system.client;

import dev.doorbuster.system.harness.TestStack;
import java.net.URI;

/** One purchase with its idempotency key: sending it again is a retry. The sale remembers every 202. */
public record Purchase(Sale sale, Caller buyer, Request request) {
    public Purchase of(int quantity) {
        return changed(request.with("quantity", String.valueOf(quantity)));
    }

    public Purchase of(Product product) {
        return changed(request.with("sku", '"' + product.sku() + '"'));
    }

    public Purchase key(String key) {
        return changed(request.key(key));
    }

    /** Another purchase with the same entry. */
    public Purchase newKey() {
        return changed(request.newKey());
    }

    public Purchase at(URI instance) {
        return changed(request.at(instance));
    }

    public Answer send() {
        return noted(request.send());
    }

    public Answer sendUnchecked() {
        return noted(request.sendUnchecked());
    }

    public Order wins() {
        return new Order(send().is(202).text("orderId"), buyer.at(TestStack.gateway()));
    }

    private Answer noted(Answer answer) {
        if (answer.status() == 202) {
            sale.promised().put(answer.text("orderId"), buyer.name());
        }
        return answer;
    }

    private Purchase changed(Request other) {
        return new Purchase(sale, buyer, other);
    }
}
