package dev.doorbuster.cli.stack;

import java.util.ArrayList;
import java.util.List;

/** For services that share one machine with each other, with the servers and often with the load. */
final class JvmOptions {
    private static final int FEW_CORES = 4;

    private JvmOptions() {}

    static List<String> of(Role role, int cores) {
        List<String> options = new ArrayList<>(List.of(
                "-Xmx512m",
                "-Xmn96m",
                cores <= FEW_CORES ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                "-Dio.netty.leakDetection.level=disabled",
                // Reactor Netty starts at least four event loops, which on few cores only wake each other up.
                "-Dreactor.netty.ioWorkerCount=" + Math.max(1, cores / 2)));
        // Off the buyers' path, the optimizing compiler would take more of so few cores than its code gives back.
        if (cores <= FEW_CORES && role == Role.INVENTORY) {
            options.add("-XX:TieredStopAtLevel=1");
        }
        return options;
    }
}
