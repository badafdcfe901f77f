package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The bots. They take turns on connections of their own, and never pause. */
final class Bots implements AutoCloseable {
    /** A bot without a unit asks until it has had this many answers. Being limited or shed does not count. */
    private static final int MOST_ANSWERS = 10;

    private final Traffic traffic;
    private final Attempts attempts;
    private final ThreadPoolExecutor threads = (ThreadPoolExecutor) Executors.newFixedThreadPool(Traffic.CONNECTIONS);
    private volatile boolean repeating = true;

    Bots(Traffic traffic, Attempts attempts) {
        this.traffic = traffic;
        this.attempts = attempts;
        threads.prestartAllCoreThreads();
    }

    CompletableFuture<Void> release(List<Account> bots) {
        return CompletableFuture.allOf(
                bots.stream().map(bot -> new Bot(bot).start()).toArray(CompletableFuture[]::new));
    }

    /** From now on a bot stops once it has had one answer. */
    void stopRepeating() {
        repeating = false;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private final class Bot {
        private final Account bot;
        private final CompletableFuture<Void> done = new CompletableFuture<>();
        private @Nullable Call purchase;
        private int answers;

        Bot(Account bot) {
            this.bot = bot;
        }

        CompletableFuture<Void> start() {
            threads.execute(this::takeTurn);
            return done;
        }

        private void takeTurn() {
            try {
                if (wins() || answers >= (repeating ? MOST_ANSWERS : 1)) {
                    done.complete(null);
                } else {
                    threads.execute(this::takeTurn);
                }
            } catch (RuntimeException e) {
                done.completeExceptionally(e);
            }
        }

        /** The bot keeps its purchase URL, because one proof of work gives only one entry. */
        private boolean wins() {
            if (purchase == null) {
                Reply entry = traffic.sendOnce(attempts.entry(bot));
                purchase = attempts.entered(bot, entry);
                if (purchase == null) {
                    count(entry);
                    return false;
                }
            }
            Reply reply = traffic.sendOnce(purchase);
            attempts.purchased(bot, reply);
            count(reply);
            return reply.ok();
        }

        private void count(Reply reply) {
            answers += Traffic.worthRetrying(reply) ? 0 : 1;
        }
    }
}
