package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** RabbitMQ as one process that listens for AMQP alone, with one account and all of its files in the data folder. */
final class RabbitmqServer {
    private static final String USER = "doorbuster";
    private static final String NODE = "rabbit@localhost";

    private RabbitmqServer() {}

    static Map<String, String> variables(Slot slot, Secrets secrets) {
        return Map.of(
                Role.RABBITMQ.urlVariable(),
                "amqp://%s:%s@%s:%s".formatted(USER, secrets.rabbitmqPassword(), Ports.HOST, slot.port()));
    }

    static ProcessBuilder command(Installer installer, Slot slot, DataFolder data)
            throws IOException, InterruptedException {
        Executable found = installer
                .provide(Program.RABBITMQ, any -> true)
                .orElseThrow(() -> ServerBinary.missing(Role.RABBITMQ, Program.RABBITMQ));
        // Packages put a wrapper first, which changes to their own folder or user. The real script lies beside it.
        Path script = found.file().toRealPath().resolveSibling("rabbitmq-server");
        Path files = data.folder("rabbitmq");
        ProcessBuilder command =
                new Executable(script, found.environment()).command(List.of()).directory(files.toFile());
        Map<String, String> variables = command.environment();
        variables.keySet().removeIf(name -> name.matches("(RABBITMQ|ERL)_.*"));
        variables.merge(
                "PATH", found.file().resolve("../../bin").normalize().toString(), (old, erlang) -> erlang + ":" + old);
        variables.putAll(places(files, configuration(slot, data)));
        variables.putAll(loneNode(slot));
        return command;
    }

    private static Path configuration(Slot slot, DataFolder data) throws IOException {
        return data.write("rabbitmq.conf", """
                listeners.tcp.1 = %s:%s
                default_user = %s
                default_pass = %s
                """.formatted(
                        Ports.HOST, slot.port(), USER, data.secrets().rabbitmqPassword()));
    }

    private static Map<String, String> places(Path files, Path configuration) {
        return Map.of(
                "HOME", files.toString(),
                "RABBITMQ_CONFIG_FILE", configuration.toString(),
                "RABBITMQ_MNESIA_BASE", files.toString(),
                "RABBITMQ_LOG_BASE", files.toString(),
                "RABBITMQ_LOGS", "-",
                // These need not exist. Naming them keeps out the files of a broker that the system has.
                "RABBITMQ_CONFIG_FILES", files.resolve("conf.d").toString(),
                "RABBITMQ_CONF_ENV_FILE", files.resolve("rabbitmq-env.conf").toString(),
                "RABBITMQ_ADVANCED_CONFIG_FILE",
                        files.resolve("advanced.config").toString(),
                "RABBITMQ_ENABLED_PLUGINS_FILE",
                        files.resolve("enabled_plugins").toString());
    }

    private static Map<String, String> loneNode(Slot slot) {
        return Map.of(
                // The script then becomes the broker instead of waiting for it, so the stack holds the broker's pid.
                "RUNNING_UNDER_SYSTEMD",
                "true",
                "RABBITMQ_NODENAME",
                NODE,
                // No port for other nodes, and no epmd, a daemon that would outlive the broker. RabbitMQ still asks
                // which port its node has; the last flag answers that. Every Erlang that it starts inherits these.
                "ERL_AFLAGS",
                "-start_epmd false -dist_listen false -erl_epmd_port " + slot.port(),
                // Each minute it would register with any epmd that the system runs. None can be on port 0.
                "ERL_EPMD_PORT",
                "0",
                // Named from the start, it does not look for epmd. Two schedulers, not bound to cores, never spinning.
                "RABBITMQ_SERVER_ERL_ARGS",
                "-sname " + NODE + " +S 2:2 +sbwt none +sbwtdcpu none +sbwtdio none");
    }
}
