package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Program;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Contract;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    private static final Pattern BLOCK = Pattern.compile("<!-- tested -->\\s*```sh\\R(.*?)```", Pattern.DOTALL);
    private static final String DOCUMENTED_URL = "http://127.0.0.1:8080";

    /** A fresh machine may have neither. */
    private static final List<Program> TOOLS = List.of(
            new Program("curl", List.of("curl"), "curl=8.23.0", List.of("curl")),
            new Program("jq", List.of("jq"), "jq=1.8.2", List.of("jq")));

    @Test
    void theSaleInTheReadmeEndsWithAPaidOrder(@TempDir Path directory) throws IOException, InterruptedException {
        Matcher block = BLOCK.matcher(Files.readString(Project.ROOT.resolve("README.md")));
        assertThat(block.find()).as("README.md has a block marked as tested").isTrue();
        assertThat(block.group(1)).startsWith("API=" + DOCUMENTED_URL + Contract.BASE);
        StringBuilder functions = new StringBuilder();
        for (Program tool : TOOLS) {
            Executable found =
                    Installer.forThisUser(System.out).provide(tool, any -> true).orElseThrow();
            functions.append(tool.wanted()).append("() { ");
            found.environment().forEach((name, value) -> functions.append("%s='%s' ".formatted(name, value)));
            functions.append("'%s' \"$@\"; }\n".formatted(found.file()));
        }
        // Stands in for the launcher, which would rebuild the jars that are running.
        Path launcher = Files.writeString(
                directory.resolve("doorbuster"),
                "#!/bin/sh\nexec '%s' -Ddoorbuster.home='%s' -jar '%s' \"$@\" --data '%s'\n"
                        .formatted(Project.JAVA, Project.ROOT, Project.jar("cli"), TestStack.dataDir()));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Request paidOrders = Caller.admin().get("/admin/orders?status=PAID&limit=1");
        String newestBefore = paidOrders.send().json().at("/items/0/id").asString("");

        String output = Commands.run(
                directory,
                List.of(
                        "bash",
                        "-eu",
                        "-c",
                        functions
                                + block.group(1)
                                        .replace(
                                                DOCUMENTED_URL,
                                                TestStack.gateway().toString())));

        assertThat(output).contains("PAID");
        assertThat(paidOrders.send().text("items/0/id"))
                .as("the newest paid order")
                .isNotEqualTo(newestBefore);
    }
}
