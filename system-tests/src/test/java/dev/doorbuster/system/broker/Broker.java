package dev.doorbuster.system.broker;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The test stack's broker, as the operating system sees it. */
final class Broker {
    // Columns of /proc/net/tcp.
    private static final int ADDRESS = 1;
    private static final int STATE = 3;
    private static final int INODE = 9;
    private static final String LISTENING = "0A";

    private Broker() {}

    static Child process() {
        return TestStack.processes("rabbitmq").get(0);
    }

    /** The virtual machine, its helpers and epmd, whoever their parent is. */
    static List<ProcessHandle> erlangProcesses() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").contains("/erts-"))
                .toList();
    }

    /** In the kernel's hexadecimal. */
    static List<String> listeningAddresses() throws IOException {
        List<String> open = new ArrayList<>();
        try (DirectoryStream<Path> descriptors =
                Files.newDirectoryStream(Path.of("/proc/" + process().pid() + "/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // Then it was no listener.
                }
            }
        }
        List<String> sockets = new ArrayList<>(Files.readAllLines(Path.of("/proc/net/tcp")));
        if (Files.exists(Path.of("/proc/net/tcp6"))) {
            sockets.addAll(Files.readAllLines(Path.of("/proc/net/tcp6")));
        }
        return sockets.stream()
                .map(line -> line.strip().split(" +", -1))
                .filter(row -> row[STATE].equals(LISTENING) && open.contains("socket:[" + row[INODE] + "]"))
                .map(row -> row[ADDRESS])
                .toList();
    }
}
