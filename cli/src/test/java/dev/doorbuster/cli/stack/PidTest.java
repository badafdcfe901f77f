package dev.doorbuster.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PidTest {
    private Process process;

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @Test
    void aNumberHandedOutAgainIsNeitherAliveNorKilled() throws Exception {
        process = new ProcessBuilder("cat").start();
        Pid earlierOwner =
                new Pid(process.pid(), Pid.of(ProcessHandle.current().pid()).birth());

        earlierOwner.kill();

        assertThat(earlierOwner.alive()).isFalse();
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aZombieIsDead() throws IOException {
        // The shell turns into cat, which never collects the child that it inherits.
        process = new ProcessBuilder("sh", "-c", "sleep 60 & echo $!; exec cat").start();
        Pid child = Pid.of(Long.parseLong(process.inputReader().readLine()));
        await().until(() ->
                Files.readString(Path.of("/proc/" + process.pid() + "/comm")).startsWith("cat"));
        assertThat(child.alive()).isTrue();

        child.kill();

        await().until(() -> !child.alive());
        assertThat(Path.of("/proc/" + child.number())).exists();
    }
}
