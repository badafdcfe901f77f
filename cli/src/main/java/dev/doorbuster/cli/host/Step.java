package dev.doorbuster.cli.host;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end, within a time limit. An interrupted or overdue one is killed with its children. */
public final class Step {
    static final Duration SET_UP_LIMIT = Duration.ofMinutes(15);

    private Step() {}

    /** A set-up step: its output goes to the log, which a failure names. */
    public static void run(String what, ProcessBuilder command, Path log) throws IOException, InterruptedException {
        int code = exitCode(logged(command, log), SET_UP_LIMIT);
        if (code != 0) {
            throw new Failure("%s failed with exit code %d; see %s".formatted(what, code, log));
        }
    }

    /** Ties a command to its log and to nothing of the caller's: no terminal, no pipe. */
    public static ProcessBuilder logged(ProcessBuilder command, Path log) {
        return command.redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
    }

    public static int exitCode(ProcessBuilder command, Duration limit) throws IOException, InterruptedException {
        Process process = command.start();
        try {
            if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
                throw new Failure("%s did not finish within %d s"
                        .formatted(command.command().get(0), limit.toSeconds()));
            }
            return process.exitValue();
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
                process.onExit().join();
            }
        }
    }
}
