package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Mutex;
import dev.doorbuster.cli.host.Options;
import dev.doorbuster.cli.stack.State.Started;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The stack of one data folder. Its processes outlive this object and this JVM; all that is known about them is in the
 * folder. Whatever goes wrong is a {@link Failure}.
 */
public final class Stack {
    public static final int MOST_REPLICAS = 8;

    private final DataFolder data;
    private final Map<String, String> environment;
    private final PrintStream progress;

    private Stack(DataFolder data, Map<String, String> environment, PrintStream progress) {
        this.data = data;
        this.environment = environment;
        this.progress = progress;
    }

    /** The services are handed {@code environment}. */
    public static Stack in(Path dataDir, Map<String, String> environment, PrintStream progress) {
        return new Stack(new DataFolder(dataDir.toAbsolutePath().normalize()), Map.copyOf(environment), progress);
    }

    /** Where the modules and their jars are. */
    public static Path projectRoot() {
        return Path.of(System.getProperty("doorbuster.home", ""))
                .toAbsolutePath()
                .normalize();
    }

    /**
     * Starts what is not running and waits until all is ready. An empty argument means as last time, at first 8080, 1,
     * no broker and no monitoring; port 0 means any free one.
     */
    public URI up(OptionalInt port, OptionalInt replicas, Optional<Boolean> rabbitmq, Optional<Boolean> monitoring) {
        port.ifPresent(value -> Options.within("--port", value, 0, 65_535));
        replicas.ifPresent(value -> Options.within("--replicas", value, 1, MOST_REPLICAS));
        Optional.ofNullable(environment.get(Secrets.JWT_VARIABLE)).ifPresent(Tokens::key);
        return exclusively(() -> {
            State state = data.state();
            Map<String, String> given = Settings.given(environment, state, data.secrets());
            List<Role> roles = new ArrayList<>(Settings.roles(given, rabbitmq.orElse(state.hasRabbitmq())));
            if (monitoring.orElse(state.hasMonitoring())) {
                roles.add(Role.PROMETHEUS);
                GrafanaServer.find(environment).ifPresent(installed -> roles.add(Role.GRAFANA));
            }
            List<Slot> layout = new Ports(state).layout(roles, port, replicas.orElse(state.replicas()));
            new Startup(data, state, new Settings(given, data.secrets(), layout), environment, progress).run(layout);
            return Objects.requireNonNull(data.state().status().url());
        });
    }

    public URI up(OptionalInt port, OptionalInt replicas, Optional<Boolean> rabbitmq) {
        return up(port, replicas, rabbitmq, Optional.empty());
    }

    public URI up(OptionalInt port, OptionalInt replicas) {
        return up(port, replicas, Optional.empty());
    }

    /** Starts the servers alone, and returns the variables that lead to them. */
    public Map<String, String> startServers() {
        return startServers(false);
    }

    /** The same, with a broker if {@code rabbitmq} is set or the stack had one. */
    public Map<String, String> startServers(boolean rabbitmq) {
        return startServers(rabbitmq ? Optional.of(true) : Optional.empty());
    }

    /** The same, with or without a broker. An empty argument means as last time. */
    public Map<String, String> startServers(Optional<Boolean> rabbitmq) {
        return exclusively(() -> {
            State state = data.state();
            Map<String, String> given = Settings.given(environment, state, data.secrets());
            List<Role> roles = Settings.roles(given, rabbitmq.orElse(state.hasRabbitmq())).stream()
                    .filter(Role::isServer)
                    .toList();
            List<Slot> servers = new Ports(state).layout(roles, OptionalInt.empty(), 1);
            List<Slot> layout = new ArrayList<>(servers);
            state.slots().stream().filter(slot -> !slot.role().isServer()).forEach(layout::add);
            Settings settings = new Settings(given, data.secrets(), layout);
            new Startup(data, state, settings, environment, progress).run(servers);
            return settings.servers();
        });
    }

    public Path folder() {
        return data.root();
    }

    public Status status() {
        return reporting(() -> data.state().status());
    }

    /** Stops every process. The data stays. */
    public void down() {
        if (reporting(data::state).equals(State.EMPTY)
                && Files.notExists(data.root().resolve("lock"))) {
            return;
        }
        exclusively(() -> {
            State state = data.state();
            Shutdown.of(state.living(), progress);
            data.save(state.stopped());
            return state;
        });
    }

    /** What all services are given: the environment, secrets and the servers' addresses. */
    public Map<String, String> serviceEnvironment() {
        return exclusively(() -> {
            State state = data.state();
            Map<String, String> variables = new HashMap<>(environment);
            variables.putAll(new Settings(Settings.given(environment, state), data.secrets(), state.slots()).shared());
            return variables;
        });
    }

    /** The command that runs one more instance of a service, with these variables. The stack will not know of it. */
    public ProcessBuilder serviceCommand(String service, Map<String, String> variables) {
        Role role = Role.valueOf(service.toUpperCase(Locale.ROOT));
        return exclusively(() -> {
            ServiceCopies copies = new ServiceCopies(data);
            copies.extract(role);
            return copies.command(role, variables);
        });
    }

    /** A bearer token that this stack accepts. */
    public String token(String user, boolean admin) {
        String secret = reporting(() -> {
            String given = Settings.given(environment, data.state()).get(Secrets.JWT_VARIABLE);
            return given != null
                    ? given
                    : data.storedSecrets()
                            .map(Secrets::jwt)
                            .orElseThrow(() -> new Failure("%s holds no stack; run ./doorbuster up first, or set %s"
                                    .formatted(data.root(), Secrets.JWT_VARIABLE)));
        });
        return Tokens.mint(secret, user, admin);
    }

    /** Whether the stack runs the process of that name itself, or would: not so for a server that the user names. */
    public boolean owns(String name) {
        Role role = Role.valueOf(name.toUpperCase(Locale.ROOT));
        return reporting(() -> {
            State state = data.state();
            Optional<Secrets> secrets = data.storedSecrets();
            Map<String, String> given = secrets.isPresent()
                    ? Settings.given(environment, state, secrets.get())
                    : Settings.given(environment, state);
            return !role.isServer()
                    || given.getOrDefault(role.urlVariable(), "").isEmpty();
        });
    }

    /** For a running stack. What it repairs gets the settings that the stack was started with, not this shell's. */
    public Sabotage sabotage() {
        Map<String, String> unchanged = new HashMap<>(environment);
        unchanged.keySet().removeIf(name -> name.startsWith("DOORBUSTER_"));
        return new Sabotage(new Stack(data, unchanged, progress), data);
    }

    /** Reports each process that dies, once. Returns when another command has stopped the stack. */
    public void watch() {
        Set<Pid> reported = new HashSet<>();
        reporting(() -> {
            // Under the lock, so that what another command stops on purpose is not taken for a death.
            while (Mutex.holding(data.root(), () -> {}, () -> reportDeaths(reported))) {
                Thread.sleep(1_000);
            }
            return reported;
        });
    }

    private boolean reportDeaths(Set<Pid> reported) throws IOException {
        List<Started> started = data.state().started();
        for (Started process : started) {
            if (!process.alive() && reported.add(process.pid())) {
                String id = process.slot().id();
                progress.printf("%s has died; see %s (up --detach restarts it)%n", id, data.log(id));
            }
        }
        return !started.isEmpty();
    }

    <T> T exclusively(Mutex.Work<T> work) {
        return reporting(() -> {
            data.create();
            return Mutex.holding(
                    data.root(), () -> progress.println("Waiting for another command on " + data.root()), work);
        });
    }

    <T> T reporting(Mutex.Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new Failure("cannot work with the stack in %s: %s".formatted(data.root(), e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted", e);
        }
    }
}
