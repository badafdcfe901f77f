package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.State.Started;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Breaks processes that a stack started itself, and no others. Whoever does so must call {@link #repair}. */
public final class Sabotage {
    /** The process goes on when the shell's input ends, which it also does if this JVM is killed. */
    private static final String FREEZE = "kill -STOP $0 && echo && read -r _; kill -CONT $0";

    private static final Duration THAWED_WITHIN = Duration.ofSeconds(10);

    private final Stack stack;
    private final DataFolder data;
    private final List<Started> killed = new ArrayList<>();
    private @Nullable Process freezer;
    private @Nullable RedisReplica replica;

    Sabotage(Stack stack, DataFolder data) {
        this.stack = stack;
        this.data = data;
    }

    /** Kills the first instance of that name, with no chance to finish anything. */
    public synchronized void kill(String name) {
        Started victim = stack.reporting(() -> own(Role.valueOf(name.toUpperCase(Locale.ROOT))));
        victim.pid().kill();
        killed.add(victim);
    }

    /** Redis keeps its connections, and answers nothing. */
    public synchronized void freezeRedis() {
        stack.reporting(() -> {
            String pid = String.valueOf(own(Role.REDIS).pid().number());
            Process shell = new ProcessBuilder("setsid", "sh", "-c", FREEZE, pid).start();
            freezer = shell;
            if (shell.getInputStream().read() < 0) {
                throw new Failure("cannot freeze Redis (pid " + pid + ")");
            }
            return shell;
        });
    }

    /** Redis forgets its keys and its scripts, as after a restart with no persistence. */
    public synchronized void wipeRedis() {
        stack.reporting(() -> new RedisConsole(own(Role.REDIS), data.secrets()).run("FLUSHALL", "SCRIPT FLUSH"));
    }

    /** Returns once the replica has all that the stack's Redis has. */
    public synchronized void replicateRedis() {
        stack.exclusively(() -> {
            RedisReplica started = RedisReplica.start(own(Role.REDIS), data);
            replica = started;
            started.awaitInStep();
            return started;
        });
    }

    /** From now on, what Redis acknowledges does not reach the replica. */
    public synchronized void delayReplica() {
        stack.reporting(() -> replica().cutOff());
    }

    /** The replica takes the killed Redis's address, and its place in the stack for good. */
    public synchronized void promoteReplica() {
        stack.exclusively(() -> {
            Shutdown.of(killed, System.err);
            return replica().promote();
        });
        replica = null;
    }

    /** Undoes all of the above, and returns when every process is ready. */
    public synchronized void repair() {
        stack.exclusively(() -> {
            if (freezer != null) {
                freezer.getOutputStream().close();
                freezer.waitFor(THAWED_WITHIN.toSeconds(), TimeUnit.SECONDS);
                freezer = null;
            }
            if (replica != null) {
                replica.discard();
                replica = null;
            }
            // A killed process takes a moment to go, and would until then be taken for alive.
            Shutdown.of(killed, System.err);
            killed.clear();
            return data;
        });
        stack.up(OptionalInt.empty(), OptionalInt.empty());
    }

    private RedisReplica replica() {
        if (replica == null) {
            throw new IllegalStateException("Redis has no replica");
        }
        return replica;
    }

    private Started own(Role role) throws IOException {
        return data.state().living().stream()
                .filter(process -> process.slot().role() == role)
                .findFirst()
                .orElseThrow(() ->
                        new Failure("the stack in %s runs no %s of its own".formatted(data.root(), role.label())));
    }
}
