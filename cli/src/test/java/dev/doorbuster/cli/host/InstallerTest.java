package dev.doorbuster.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
    private final ByteArrayOutputStream progress = new ByteArrayOutputStream();

    @TempDir
    Path bin;

    @TempDir
    Path cache;

    @Test
    void condaForgeComesBeforeThePathAndInstallsOnce() throws Exception {
        script("redis-server", "");
        script("conda", "echo \"$*\" >> \"$0.calls\"; mkdir -p \"$4/bin\"; cp \"$0\" \"$4/bin/redis-server\"");

        assertThat(redis()).startsWith(cache).isEqualTo(redis());
        assertThat(Files.readAllLines(bin.resolve("conda.calls")))
                .singleElement()
                .asString()
                .endsWith("--override-channels -c conda-forge " + Program.REDIS.condaPackage());
    }

    @Test
    void aHalfFinishedInstallationIsReportedAndNeverUsed() throws Exception {
        script("redis-server", "");
        script("conda", "mkdir -p \"$4/bin\"; cp \"$0\" \"$4/bin/redis-server\"; exit 3");

        assertThat(redis()).hasParent(bin).isEqualTo(redis());
        assertThat(progress.toString(StandardCharsets.UTF_8)).contains("failed with exit code 3; see " + cache);
    }

    private Path redis() throws Exception {
        return new Installer(cache, List.of(bin), new PrintStream(progress, true, StandardCharsets.UTF_8))
                .provide(Program.REDIS, candidate -> true)
                .orElseThrow()
                .file();
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
