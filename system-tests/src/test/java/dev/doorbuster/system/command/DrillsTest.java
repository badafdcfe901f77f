package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Packaged
class DrillsTest extends ShopTest {
    @ParameterizedTest
    @EnumSource(Fault.class)
    void everyPromiseHoldsThroughAFaultInTheRushAndTheStackIsWholeAfterwards(Fault fault, @TempDir Path directory)
            throws IOException, InterruptedException {
        List<Child> before = TestStack.processes(fault.victim());
        Path json = directory.resolve("report.json");
        Path html = directory.resolve("report.html");

        Commands.doorbuster(
                "rehearse",
                "--fault=" + fault.label(),
                "--buyers=600",
                "--stock=120",
                "--payment-window=6",
                "--json=" + json,
                "--html=" + html);

        JsonNode report = JsonMapper.shared().readTree(json);
        assertThat(report.required("passed").booleanValue()).isTrue();
        assertThat(report.required("sold").intValue()).isEqualTo(120);
        assertThat(report.at("/drill/acceptedBeforeFault").intValue()).isBetween(40, 60);
        assertThat(html).content().contains("<h2>" + fault.label(), "class=\"fault\"");

        List<Child> after = TestStack.processes(fault.victim());
        assertThat(after).hasSameSizeAs(before).allMatch(Child::running);
        assertThat(after.get(0).pid() == before.get(0).pid())
                .as("the same process as before")
                .isEqualTo(fault == Fault.FREEZE_REDIS || fault == Fault.WIPE_REDIS);
        assertThat(visitor.get("/sales").send().is(200).body())
                .doesNotContain(report.required("saleId").asString());
        ann.buys(shop.saleOf(1).create()).pay();
    }

    @Test
    void aQueueKeepsItsPlacesAndGoesOnWhenRedisForgetsEverything(@TempDir Path directory)
            throws IOException, InterruptedException {
        Path json = directory.resolve("report.json");

        Commands.doorbuster(
                "rehearse",
                "--queue",
                "--fault=wipe-redis",
                "--buyers=200",
                "--stock=40",
                "--orders-per-second=5",
                "--payment-window=6",
                "--json=" + json,
                "--html=" + directory.resolve("report.html"));

        JsonNode report = JsonMapper.shared().readTree(json);
        assertThat(report.required("passed").booleanValue()).isTrue();
        assertThat(report.required("sold").intValue()).isEqualTo(40);
        assertThat(report.requiredAt("/queue/tickets").intValue()).isEqualTo(200);
        assertThat(report.requiredAt("/queue/shuffled").intValue()).isBetween(1, 199);
        assertThat(Commands.doorbuster("verify-draw", report.required("saleId").asString()))
                .contains("The queue shows its buyers the same shuffle", "The shuffle is verified");
    }
}
