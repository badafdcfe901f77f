package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Program;
import dev.doorbuster.cli.host.Step;
import dev.doorbuster.cli.stack.State.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A second Redis that follows the stack's. It is recorded in the folder but has no place in the layout, so {@code up}
 * and {@code down} stop one that was left behind. All but {@link #cutOff} need the folder's lock.
 */
record RedisReplica(Started master, Started process, DataFolder data) {
    private static final String FOLDER = "redis-replica";
    private static final Duration IN_STEP_WITHIN = Duration.ofMinutes(1);

    static RedisReplica start(Started master, DataFolder data) throws IOException, InterruptedException {
        // By default the master waits 5 s for further replicas.
        new RedisConsole(master, data.secrets()).run("CONFIG SET repl-diskless-sync-delay 0");
        Slot slot = new Slot(Role.REDIS, 2, new Ports(data.state()).pick(), 0);
        ServerBinary server = ServerBinary.choose(Role.REDIS, Program.REDIS, data, Installer.forThisUser(System.err));
        Folders.delete(data.root().resolve(FOLDER));
        ProcessBuilder command = RedisServer.command(server.executable(), master.slot(), data)
                .directory(data.folder(FOLDER).toFile());
        command.command().addAll(List.of("--port", String.valueOf(slot.port())));
        command.command().add(0, "setsid");
        long pid = Step.logged(command, data.freshLog(slot.id())).start().pid();
        Started process = new Started(slot, Pid.of(pid), master.settingsDigest(), master.build());
        data.save(data.state().with(process));
        return new RedisReplica(master, process, data);
    }

    void awaitInStep() throws IOException, InterruptedException {
        Secrets secrets = data.secrets();
        await(() -> Readiness.of(process.slot(), secrets));
        run("CONFIG SET masterauth " + secrets.redisPassword(), "REPLICAOF " + Ports.HOST + " " + masterPort());
        await(() -> {
            String info = run("INFO replication", "INFO persistence");
            return info.contains("master_link_status:up") && info.contains("aof_rewrite_in_progress:0");
        });
        // The master streams nothing until the replica has acknowledged its first copy.
        await(() -> new RedisConsole(master, secrets).run("INFO replication").contains("state=online"));
    }

    /** Breaks the link, and keeps it from being made again. Freezing would not do: the kernel would keep the writes. */
    String cutOff() throws IOException {
        return run("CONFIG SET masterauth lagging", "CLIENT KILL TYPE master");
    }

    /** The master must be dead. Redis names its files relative to its folder, so that can move under it. */
    Started promote() throws IOException {
        Path files = data.root().resolve(Role.REDIS.label());
        run("REPLICAOF NO ONE", "CONFIG SET port " + masterPort());
        Started promoted = new Started(master.slot(), process.pid(), master.settingsDigest(), master.build());
        forget(data.state().with(promoted));
        Folders.delete(files);
        Files.move(data.root().resolve(FOLDER), files);
        Files.move(data.log(process.slot().id()), data.freshLog(master.slot().id()));
        return promoted;
    }

    void discard() throws IOException {
        Shutdown.of(List.of(process), System.err);
        forget(data.state());
        Folders.delete(data.root().resolve(FOLDER));
    }

    private void forget(State state) throws IOException {
        data.save(state.withSlots(state.slots()));
    }

    private int masterPort() {
        return master.slot().port();
    }

    private String run(String... commands) throws IOException {
        return new RedisConsole(process, data.secrets()).run(commands);
    }

    private void await(Condition condition) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + IN_STEP_WITHIN.toNanos();
        while (!condition.holds()) {
            if (!process.alive() || System.nanoTime() - deadline > 0) {
                throw new Failure("the replica of Redis did not catch up; see "
                        + data.log(process.slot().id()));
            }
            Thread.sleep(50);
        }
    }

    private interface Condition {
        boolean holds() throws IOException;
    }
}
