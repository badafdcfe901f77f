package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Packaged;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Packaged
class BotRehearsalTest extends ShopTest {
    @Test
    void botsGetAUnitAHouseholdBehindDefencesAndTheirShareInADrawThatVerifies(@TempDir Path directory)
            throws IOException, InterruptedException {
        Path file = directory.resolve("report.json");

        Commands.doorbuster("rehearse", "--bots", "20%", "--buyers", "500", "--stock", "50", "--json", file.toString());

        JsonNode sales = JsonMapper.shared().readTree(file).required("sales");
        assertThat(sales.valueStream().map(sale -> sale.required("units").intValue()))
                .containsExactly(50, 50, 50);
        assertThat(sales.requiredAt("/defended/botUnits").intValue()).isBetween(1, 10);
        assertThat(sales.requiredAt("/defended/answersToBots/entry/403 NOT_ELIGIBLE")
                        .intValue())
                .isPositive();
        assertThat(sales.requiredAt("/firstCome/botUnits").intValue()).isGreaterThan(10);
        assertThat(sales.requiredAt("/draw/answersToBots/entry/202").intValue()).isGreaterThan(100);
        assertThat(sales.requiredAt("/draw/sharesAgree").booleanValue()).isTrue();
        assertThat(Commands.doorbuster(
                        "verify-draw", sales.requiredAt("/draw/saleId").asString()))
                .contains("All 500 tickets", "The 50 winners are the first in rank", "The draw is verified");
    }
}
