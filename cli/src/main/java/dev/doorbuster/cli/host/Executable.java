package dev.doorbuster.cli.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A program on disk, with the variables that it needs in order to run from there. */
public record Executable(Path file, Map<String, String> environment) {

    public ProcessBuilder command(List<String> arguments) {
        List<String> line = new ArrayList<>(List.of(file.toString()));
        line.addAll(arguments);
        ProcessBuilder command = new ProcessBuilder(line);
        // Doorbuster's settings hold secrets, and are for its services alone.
        command.environment().keySet().removeIf(name -> name.startsWith("DOORBUSTER_"));
        command.environment().putAll(environment);
        return command;
    }

    /** The folder above {@code bin} or {@code sbin}. */
    public Path prefix() throws IOException {
        return file.toRealPath().resolve("../..").normalize();
    }

    /** What it prints for {@code --version}. */
    public String version() throws IOException, InterruptedException {
        Path output = Files.createTempFile("doorbuster", ".version");
        try {
            Step.exitCode(Step.logged(command(List.of("--version")), output), Duration.ofSeconds(60));
            return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
        } finally {
            Files.delete(output);
        }
    }
}
