package dev.doorbuster.system.compatibility;

import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Step;
import dev.doorbuster.system.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The last release, taken from git's history. It is kept under {@code target} for the next run. */
record Release(String commit) {
    /** After a release, put its commit here and run {@code src/test/resources/release/write-data}. */
    static final Release LAST = new Release("79d5b7d");

    private static final Path FOLDER = Project.ROOT.resolve("system-tests/target/release");

    Path sources() throws IOException, InterruptedException {
        Path sources = Files.createDirectories(FOLDER).resolve(commit);
        if (Files.exists(sources)) {
            return sources;
        }
        Path archive = FOLDER.resolve("sources.tar");
        ProcessBuilder git = in(Project.ROOT, "git", "archive", "--output", archive.toString(), commit);
        if (Step.exitCode(Step.logged(git, log()), Duration.ofMinutes(1)) != 0) {
            throw new IllegalStateException(
                    "The release, commit %s, is not in this clone. If the clone is shallow, run git fetch --unshallow. See %s"
                            .formatted(commit, log()));
        }
        // The folder gets its name only once it is complete.
        Path draft = FOLDER.resolve("draft");
        Folders.delete(draft);
        Step.run("Unpacking the release", in(Files.createDirectory(draft), "tar", "-xf", archive.toString()), log());
        return Files.move(draft, sources);
    }

    /** As {@link #sources}, with each module's {@code target/classes}. The release's own poms name its libraries. */
    Path compiled() throws IOException, InterruptedException {
        Path sources = sources();
        Path done = sources.resolve(".compiled");
        if (Files.notExists(done)) {
            ProcessBuilder maven = in(
                    sources,
                    Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                    "--batch-mode",
                    "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                    "-Dquick",
                    "--projects=!system-tests",
                    "compile");
            // So short a build is over sooner without the optimizing compiler.
            maven.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, ours) -> given + " " + ours);
            Step.run("Compiling the release", maven, log());
            Files.createFile(done);
        }
        return sources;
    }

    private Path log() {
        return FOLDER.resolve(commit + ".log");
    }

    private static ProcessBuilder in(Path folder, String... command) {
        return new ProcessBuilder(command).directory(folder.toFile());
    }
}
