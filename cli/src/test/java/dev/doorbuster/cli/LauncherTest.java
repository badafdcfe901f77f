package dev.doorbuster.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The launcher script in a miniature project, with stand-ins for the JDK and Maven that record their calls. The tests must
 * not run side by side: a process that one of them starts inherits the script that another is writing, and Linux refuses to
 * run a file that is open for writing.
 */
class LauncherTest {
    @TempDir
    Path temp;

    private Path project;

    @BeforeEach
    void layOutProject() throws IOException {
        project = temp.toRealPath().resolve("my shop");
        for (String source :
                List.of("pom.xml", ".mvn/jvm.config", "cli/pom.xml", "cli/src/main/A.java", "docs/openapi.yaml")) {
            write(project.resolve(source), "first");
        }
        Files.copy(Path.of("../doorbuster"), project.resolve("doorbuster"), COPY_ATTRIBUTES);
        Files.createSymbolicLink(temp.resolve("link"), project.resolve("doorbuster"));
        write(temp.resolve("jdk/release"), "JAVA_VERSION=\"21.0.1\"\n");
        tool("javac", "");
        tool("jar", "mkdir -p BOOT-INF/lib");
        tool("java", "for last; do :; done; echo \"ran $last\"");
        tool("mvn", """
                echo build >> builds
                rm -f cli/target/*.jar
                if grep -q broken cli/src/main/A.java; then echo '[ERROR] A.java: broken'; exit 1; fi
                mkdir -p cli/target/classes && touch cli/target/cli.jar cli/target/cli-app.jar""");
    }

    @Test
    void buildsOnceForEachChangeOfASourceOrLossOfAJar() throws Exception {
        List<Process> together = List.of(start("up"), start("up"), start("up"));
        for (Process process : together) {
            assertThat(finish(process)).isEqualTo("ran up\n");
        }
        assertThat(builds()).isEqualTo(1);

        write(project.resolve("README.md"), "no source");
        finish(start("up"));
        assertThat(builds()).isEqualTo(1);

        write(project.resolve("docs/openapi.yaml"), "second");
        finish(start("up"));
        assertThat(builds()).isEqualTo(2);

        write(project.resolve("storefront/public/index.html"), "a page");
        finish(start("up"));
        assertThat(builds()).isEqualTo(3);

        Files.delete(project.resolve("cli/target/cli-app.jar"));
        finish(start("up"));
        assertThat(builds()).isEqualTo(4);
    }

    @Test
    void aStackCanBeStoppedWhileTheSourcesDoNotCompile() throws Exception {
        assertThat(finish(start("status"))).isEqualTo("ran status\n");
        write(project.resolve("cli/src/main/A.java"), "broken");

        Process up = start("up");
        assertThat(finish(up)).isEmpty();
        assertThat(up.exitValue()).isEqualTo(1);
        assertThat(up.errorReader().lines()).contains("[ERROR] A.java: broken");
        assertThat(finish(start("down"))).isEqualTo("ran down\n");
    }

    @Test
    void testLeavesNoClassThatTheLintersWouldSkip() throws Exception {
        assertThat(finish(start("test"))).isEqualTo("ran test\n");

        assertThat(builds()).isEqualTo(1);
        assertThat(project.resolve("cli/target/classes")).doesNotExist();
    }

    @Test
    void aReleaseNeedsNoCompilerAndNoMavenAndWritesNothing() throws Exception {
        becomeRelease();

        assertThat(finish(start("up"))).isEqualTo("ran up\n");

        assertThat(project.resolve("builds")).doesNotExist();
        assertThat(project.resolve("target")).doesNotExist();
    }

    @Test
    void aReleaseSaysWhichCommandsNeedACheckout() throws Exception {
        becomeRelease();

        for (String command : List.of("test", "package")) {
            assertThat(refusalOf(command)).contains(command + " needs a checkout");
        }
    }

    @Test
    void aStrayCopyOfTheScriptSaysWhatItLacks() throws Exception {
        Files.delete(project.resolve("pom.xml"));

        assertThat(refusalOf("up")).contains("neither a checkout nor a whole release");
    }

    private void becomeRelease() throws IOException {
        Files.delete(project.resolve("pom.xml"));
        Files.delete(temp.resolve("jdk/bin/javac"));
        Files.delete(temp.resolve("jdk/bin/jar"));
        write(project.resolve("cli/target/cli-app.jar"), "");
    }

    private String refusalOf(String command) throws Exception {
        Process process = start(command);
        assertThat(finish(process)).isEmpty();
        assertThat(process.exitValue()).isEqualTo(1);
        return process.errorReader().readLine();
    }

    private Process start(String command) throws IOException {
        ProcessBuilder launcher = new ProcessBuilder(temp.resolve("link").toString(), command).directory(temp.toFile());
        launcher.environment().clear();
        launcher.environment().put("PATH", temp.resolve("jdk/bin") + ":/usr/bin:/bin");
        launcher.environment().put("DOORBUSTER_JAVA_HOME", temp.resolve("jdk").toString());
        return launcher.start();
    }

    private static String finish(Process process) throws Exception {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private int builds() throws IOException {
        return Files.readAllLines(project.resolve("builds")).size();
    }

    private void tool(String name, String body) throws IOException {
        Path file = write(temp.resolve("jdk/bin").resolve(name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static Path write(Path file, String content) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
