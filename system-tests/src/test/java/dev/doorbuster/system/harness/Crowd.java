package dev.doorbuster.system.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs many actions from a common starting line. */
public final class Crowd {
    private static final int MOST_THREADS = 200;
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private Crowd() {}

    public static <T> List<T> atOnce(int count, IntFunction<T> action) {
        return atOnce(IntStream.range(0, count).boxed().toList(), action::apply);
    }

    /** The results, in the order of the inputs. */
    public static <I, T> List<T> atOnce(List<I> inputs, Function<I, T> action) {
        int threads = Math.min(inputs.size(), MOST_THREADS);
        CountDownLatch startingLine = new CountDownLatch(threads);
        List<Callable<T>> tasks = inputs.stream()
                .<Callable<T>>map(input -> () -> {
                    startingLine.countDown();
                    startingLine.await();
                    return action.apply(input);
                })
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> task : pool.invokeAll(tasks, LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                results.add(task.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw new AssertionError(e.getCause().getMessage(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            pool.shutdownNow();
        }
    }
}
