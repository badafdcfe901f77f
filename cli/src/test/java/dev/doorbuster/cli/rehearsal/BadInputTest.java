package dev.doorbuster.cli.rehearsal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Urls;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class BadInputTest {

    private static final URI NEVER_CALLED = URI.create("http://gateway.invalid");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --buyers 0              | --buyers must be from 1 to 200000, not 0
            --stock -5              | --stock must be from 1 to 20000, not -5
            --watchers -1           | --watchers must be from 0 to 10000, not -1
            --watchers 10001        | --watchers must be from 0 to 10000, not 10001
            --bots 10% --watchers 5 | --bots cannot be given with --watchers
            --payment-window 121    | --payment-window must be from 1 to 120
            --data here --url there | --data or --url, not both
            --fault kill-everything | --fault must be kill-seckill, kill-order, kill-gateway, kill-redis, freeze-redis
            --bots 10               | --bots must be a percentage below 100
            --bots 100%             | --bots must be a percentage below 100
            --bots 1% --buyers 10   | at least one bot and one person
            --bots 10% --fault all  | --bots cannot be given with --fault
            --orders-per-second 5   | --orders-per-second needs --queue
            --queue --buyers 100001 | --buyers with --queue must be from 1 to 100000
            --queue --orders-per-second 0 | --orders-per-second must be from 1 to 5000
            --queue --orders-per-second 4 | 1000 turns must take no more than 240 s
            --queue --orders-per-second 500 --fault all | too fast for --fault
            --each-defence          | --each-defence needs --bots
            --fault all --url there | cannot be given with --url
            --fault all --stock 19  | --fault needs --buyers and --stock of at least 20
            --fault all --buyers 19 | --fault needs --buyers and --stock of at least 20
            """)
    void aBadFlagIsNamed(String arguments, String message) {
        assertFails(command(arguments.split(" "))::call, message);
    }

    @Test
    void aReportThatCannotBeWrittenStopsTheRehearsalBeforeItStarts(@TempDir Path folder) {
        assertFails(command("--json", folder.resolve("missing/report.json").toString())::call, "cannot write --json");
        assertFails(command("--html", folder.resolve("missing/report.html").toString())::call, "cannot write --html");
    }

    @Test
    void theNumberOfDrillsIsLimited() {
        assertFails(command("--fault", "all,".repeat(12) + "all")::call, "up to 100 drills, not 104");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "shop:8080", "ftp://shop", "http://", "http://a b", "http://shop/api", "http://shop:99999"})
    void aUrlMustNameAGatewayAndNothingMore(String url) {
        assertFails(() -> Urls.gateway(url), "--url must be like");
    }

    @Test
    void aMissingOrMalformedSecretIsNamed() {
        assertFails(() -> Target.of(NEVER_CALLED, Map.of()), "DOORBUSTER_JWT_SECRET is not set");
        assertFails(
                () -> Target.of(NEVER_CALLED, Map.of("DOORBUSTER_JWT_SECRET", "s")),
                "DOORBUSTER_WEBHOOK_SECRET is not set");
        assertFails(
                () -> new Target(NEVER_CALLED, "s", "whsec_no base64!").provider(Clock.systemUTC()),
                "DOORBUSTER_WEBHOOK_SECRET must be");
    }

    @Test
    void anUnreachableGatewayIsNamed() throws IOException {
        // Bound but not listening: the port is this test's own, and refuses connections.
        try (var closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            URI url = URI.create("http://127.0.0.1:" + closed.getLocalPort());
            try (var traffic = new Traffic(url)) {
                assertFails(() -> ServerClock.of(traffic, url), "cannot reach " + url);
            }
        }
    }

    private static RehearseCommand command(String... arguments) {
        return CommandLine.populateCommand(new RehearseCommand(), arguments);
    }

    private static void assertFails(ThrowingCallable action, String message) {
        assertThatThrownBy(action)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }
}
