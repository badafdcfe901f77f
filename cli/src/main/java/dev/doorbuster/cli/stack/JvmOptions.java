package dev.doorbuster.cli.stack;

import java.util.ArrayList;
import java.util.List;

/** For services that share one machine with each other, with the servers and often with the load. */
final class JvmOptions {
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
    private static final int FEW_CORES = 4;

    private JvmOptions() {}

    static List<String> of(Role role, int cores) {
        List<String> options = new ArrayList<>(List.of(
                "-Xmx512m",
                // Attempts that wait for the gate should die young, also in an overload.
                // So should the large answers about carts.
                role == Role.GATEWAY || role == Role.CART ? "-Xmn192m" : "-Xmn96m",
                "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                "-XX:+ExitOnOutOfMemoryError",
                NATIVE_ACCESS,
                "-Dio.netty.leakDetection.level=disabled",
                // Reactor Netty starts at least four event loops, which on fewer cores only take turns.
                "-Dreactor.netty.ioWorkerCount=" + cores));
        // On so few cores the optimizing compiler competes with the sale. With less inlining it is done sooner, and
        // off the buyers' path it is not worth running at all.
        if (cores <= FEW_CORES) {
            options.addAll(
                    role == Role.INVENTORY
                            ? List.of("-XX:TieredStopAtLevel=1")
                            : List.of("-XX:MaxInlineLevel=6", "-XX:InlineSmallCode=800", "-XX:FreqInlineSize=120"));
        }
        return options;
    }
}
