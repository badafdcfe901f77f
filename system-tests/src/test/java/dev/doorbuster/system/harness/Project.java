package dev.doorbuster.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the sources and the built jars are. */
public final class Project {
    public static final Path ROOT = Path.of(System.getProperty("doorbuster.home", ".."))
            .toAbsolutePath()
            .normalize();
    public static final Path LOGS = ROOT.resolve("system-tests/target/logs");
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Project() {}

    public static Path jar(String module) {
        return ROOT.resolve(module).resolve("target").resolve(module + "-app.jar");
    }

    /** A new file under {@link #LOGS}. */
    public static Path newLog(String name) throws IOException {
        return Files.createTempFile(Files.createDirectories(LOGS), name + "-", ".log");
    }
}
