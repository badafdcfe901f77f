package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.State.Started;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Stops processes tier by tier: first asked, then killed. An interrupt does not cut it short. */
final class Shutdown {
    private static final Duration SERVICE_GRACE = Duration.ofSeconds(15);
    private static final Duration SERVER_GRACE = Duration.ofSeconds(60);

    private Shutdown() {}

    static void of(List<Started> processes, PrintStream progress) {
        for (Role.Tier tier : Role.Tier.values()) {
            List<Started> group = processes.stream()
                    .filter(process -> process.slot().role().tier == tier)
                    .toList();
            Duration grace = tier == Role.Tier.SERVER ? SERVER_GRACE : SERVICE_GRACE;
            group.forEach(process -> process.pid().terminate());
            for (Started slow : survivors(group, grace)) {
                progress.printf(
                        "%s did not stop within %d s; killing it%n", slow.slot().id(), grace.toSeconds());
                slow.pid().kill();
            }
            List<Started> stuck = survivors(group, grace);
            if (!stuck.isEmpty()) {
                throw new Failure("cannot stop %s (pid %d)"
                        .formatted(stuck.get(0).slot().id(), stuck.get(0).pid().number()));
            }
        }
    }

    private static List<Started> survivors(List<Started> group, Duration wait) {
        long deadline = System.nanoTime() + wait.toNanos();
        boolean interrupted = false;
        while (group.stream().anyMatch(Started::alive) && System.nanoTime() - deadline < 0) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return group.stream().filter(Started::alive).toList();
    }
}
