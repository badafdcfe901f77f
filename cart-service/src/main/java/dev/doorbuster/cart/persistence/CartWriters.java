package dev.doorbuster.cart.persistence;

import jakarta.annotation.PreDestroy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Changes several carts at the same time, so that Redis flushes its log once for all of them. */
@Component
public class CartWriters {
    /** Each caller waits for its own work, so the queue holds no more than the batches that are under way. */
    private final ExecutorService threads = Executors.newFixedThreadPool(16);

    /** Waits for all changes, and returns their results in order. */
    public <T, R> List<R> atOnce(List<T> inputs, Function<T, R> change) {
        if (inputs.size() == 1) {
            return List.of(change.apply(inputs.get(0)));
        }
        List<CompletableFuture<R>> results = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(() -> change.apply(input), threads))
                .toList();
        CompletableFuture.allOf(results.toArray(CompletableFuture[]::new)).join();
        return results.stream().map(CompletableFuture::join).toList();
    }

    @PreDestroy
    void stop() {
        threads.shutdown();
    }
}
