package dev.doorbuster.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs programs in the test stack's environment and returns their standard output; any exit code but 0 fails. */
public final class Commands {
    private static final Duration LIMIT = Duration.ofMinutes(6);

    private Commands() {}

    /** The packaged {@code doorbuster} command, on the test stack's data directory. */
    public static String doorbuster(String... arguments) throws IOException, InterruptedException {
        List<String> command = cli(arguments);
        command.addAll(List.of("--data", TestStack.dataDir().toString()));
        return run(Project.ROOT, command);
    }

    public static List<String> cli(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Project.JAVA,
                "-Ddoorbuster.home=" + Project.ROOT,
                "-jar",
                Project.jar("cli").toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    public static String run(Path directory, List<String> command) throws IOException, InterruptedException {
        Path out = Project.newLog("command-out");
        Path err = Project.newLog("command-err");
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(TestStack.environment());
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            boolean succeeded = process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
            assertThat(succeeded)
                    .withFailMessage("%s failed:%n%s%s", command, Files.readString(out), Files.readString(err))
                    .isTrue();
            return Files.readString(out);
        } finally {
            process.destroy();
        }
    }
}
