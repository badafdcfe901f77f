package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.DataOption;
import dev.doorbuster.cli.stack.Sabotage;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.cli.stack.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/** The stack of {@code --data} for the length of a rehearsal. If nothing of it ran before, closing stops it again. */
final class LocalStack implements AutoCloseable {

    private static final int USUAL_PORT = 8080;
    private static final int ANY_PORT = 0;

    private final DataOption data;
    private final Stack stack;
    private final Status before;
    private final boolean ours;

    LocalStack(DataOption data) {
        this.data = data;
        this.stack = data.stack();
        this.before = stack.status();
        this.ours = before.processes().stream().noneMatch(Child::running);
    }

    Target start(List<Fault> faults) {
        for (Fault fault : faults) {
            if (!stack.owns(fault.victim())) {
                throw new Failure("--fault %s breaks only a server that the stack runs itself, and its %s is another's"
                        .formatted(fault.label(), fault.victim()));
            }
        }
        URI gateway = before.running()
                ? Objects.requireNonNull(before.url())
                : stack.up(ours ? OptionalInt.of(freePort()) : OptionalInt.empty(), OptionalInt.empty());
        return Target.of(gateway, stack.serviceEnvironment());
    }

    Sabotage sabotage() {
        return stack.sabotage();
    }

    /** A folder remembers its port, so the default one gets the usual port if it can: a later up is expected there. */
    private int freePort() {
        if (before.url() != null || !data.asArguments().isEmpty()) {
            return ANY_PORT;
        }
        try (var probe = new ServerSocket(USUAL_PORT, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException taken) {
            return ANY_PORT;
        }
    }

    @Override
    public void close() {
        if (ours) {
            // Ctrl-C arrives as an interrupt, which would cut the stopping short.
            Thread.interrupted();
            stack.down();
        }
    }
}
