package dev.doorbuster.cli.host;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C, SIGTERM and a closed terminal into an interrupt, and keeps the JVM alive while the work cleans up. */
public final class Interruptible {
    private static final int EXIT_INTERRUPTED = 130;
    private static final int CLEAN_UP_MINUTES = 5;

    private Interruptible() {}

    /** Returns the work's exit code. */
    public static int run(Callable<Integer> work) throws Exception {
        Thread worker = Thread.currentThread();
        CompletableFuture<Boolean> signalled = new CompletableFuture<>();
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!finished.isDone()) {
                signalled.complete(true);
                worker.interrupt();
                finished.completeOnTimeout(false, CLEAN_UP_MINUTES, TimeUnit.MINUTES)
                        .join();
            }
        }));
        try {
            return work.call();
        } catch (Failure | InterruptedException e) {
            if (signalled.isDone()) {
                return EXIT_INTERRUPTED;
            }
            throw e;
        } finally {
            finished.complete(true);
        }
    }
}
