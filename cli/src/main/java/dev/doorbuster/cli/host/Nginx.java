package dev.doorbuster.cli.host;

import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;

/** An nginx in the foreground, with all of its files in one folder. It is installed if need be. */
public final class Nginx implements AutoCloseable {
    private static final Duration READY_WITHIN = Duration.ofSeconds(20);

    private final Process process;
    private final int port;

    private Nginx(Process process, int port) {
        this.process = process;
        this.port = port;
    }

    /** {@code configuration} is given a free port, and returns a whole nginx.conf that listens there on loopback. */
    public static Nginx start(Path folder, IntFunction<String> configuration, PrintStream progress)
            throws IOException, InterruptedException {
        Executable nginx = Installer.forThisUser(progress)
                .provide(Program.NGINX, any -> true)
                .orElseThrow(() -> new Failure("install " + Program.NGINX.wanted()));
        int port;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        Path file = Files.writeString(folder.resolve("nginx.conf"), configuration.apply(port));
        Path log = folder.resolve("nginx.log");
        // As root, the workers would otherwise become nobody, who cannot enter the folder.
        String globals = "daemon off;" + ("root".equals(System.getProperty("user.name")) ? " user root;" : "");
        List<String> arguments = List.of("-p", folder + "/", "-c", file.toString(), "-e", "stderr", "-g", globals);
        Nginx started = new Nginx(Step.logged(nginx.command(arguments), log).start(), port);
        Polling.until(() -> started.listens() || !started.process.isAlive(), Duration.ofMillis(50), READY_WITHIN);
        if (!started.listens()) {
            started.close();
            throw new Failure("nginx did not start: " + Files.readString(log).strip());
        }
        return started;
    }

    public int port() {
        return port;
    }

    private boolean listens() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        // Some packages start nginx from a wrapper script.
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
        process.onExit().join();
    }
}
