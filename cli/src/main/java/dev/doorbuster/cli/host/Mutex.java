package dev.doorbuster.cli.host;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread of one process at a time work on a folder. The lock dies with its holder. */
public final class Mutex {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(20);

    // A file lock belongs to the whole process, so its threads must take turns first.
    private static final Map<Path, Lock> TURNS = new ConcurrentHashMap<>();

    /** What is done under the lock. */
    public interface Work<T> {
        T run() throws IOException, InterruptedException;
    }

    private Mutex() {}

    public static <T> T holding(Path folder, Runnable onWait, Work<T> work) throws IOException, InterruptedException {
        Path file = folder.toRealPath().resolve("lock");
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        Lock turn = TURNS.computeIfAbsent(file, key -> new ReentrantLock());
        if (!turn.tryLock(LONGEST_WAIT.toNanos(), TimeUnit.NANOSECONDS)) {
            throw stillLocked(folder);
        }
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
            for (int tries = 0; channel.tryLock() == null; tries++) {
                if (tries == 10) {
                    onWait.run();
                }
                if (System.nanoTime() - deadline > 0) {
                    throw stillLocked(folder);
                }
                Thread.sleep(100);
            }
            return work.run();
        } finally {
            turn.unlock();
        }
    }

    private static Failure stillLocked(Path folder) {
        return new Failure(
                "another command has been working on %s for %d minutes".formatted(folder, LONGEST_WAIT.toMinutes()));
    }
}
