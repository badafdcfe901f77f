package dev.doorbuster.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.host.BrowserTools;
import dev.doorbuster.cli.host.Step;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Runs the storefront's tests in Chromium, against the shop that the system tests talk to. */
final class Playwright {
    private Playwright() {}

    /** Runs one of the scripts in storefront/package.json. No test may fail or be skipped. */
    static void passes(String script, Map<String, String> variables) throws IOException, InterruptedException {
        ProcessBuilder npm = BrowserTools.install(Project.ROOT, System.out).npm("run", script);
        npm.environment().put("SHOP_URL", TestStack.gateway().toString());
        npm.environment().putAll(variables);
        Path log =
                Files.writeString(Files.createDirectories(Project.LOGS).resolve("playwright-" + script + ".log"), "");

        int exitCode = Step.exitCode(Step.logged(npm, log), Duration.ofMinutes(30));

        String report = Files.readString(log);
        System.out.println(report);
        // The long list of passed tests would push the cause of a failure out of sight.
        assertThat(exitCode).as(report.replaceAll("(?m)^ +✓ .*\\R", "")).isZero();
        assertThat(report).contains(" passed").doesNotContainPattern("\\d+ skipped");
    }
}
