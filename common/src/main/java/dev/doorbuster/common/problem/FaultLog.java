package dev.doorbuster.common.problem;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a recurring fault at most once in five seconds, so that an outage cannot fill the disk. */
public final class FaultLog {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Logger log;
    private final AtomicLong lastNanos = new AtomicLong(System.nanoTime() - QUIET_NANOS);

    public FaultLog(Class<?> owner) {
        this.log = LoggerFactory.getLogger(owner);
    }

    public void warn(String message) {
        warn(message, null);
    }

    public void warn(String message, @Nullable Throwable fault) {
        long now = System.nanoTime();
        long last = lastNanos.get();
        if (now - last >= QUIET_NANOS && lastNanos.compareAndSet(last, now)) {
            log.warn(message, fault);
        }
    }
}
