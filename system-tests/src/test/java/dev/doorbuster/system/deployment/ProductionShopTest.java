package dev.doorbuster.system.deployment;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.command.Shell;
import dev.doorbuster.system.events.Warehouse;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.LoginProvider;
import dev.doorbuster.system.harness.Logs;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Project;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/integration.md from the release archive, and then runs that shop. Only the addresses of the shop, the login
 * provider and the warehouse are replaced. It is one story, since each start takes most of a minute.
 */
@Packaged
class ProductionShopTest {
    private static final String GUIDE = "docs/integration.md";
    private static final Duration START = Duration.ofMinutes(5);

    private final URI gateway = URI.create("http://127.0.0.1:" + ExtraInstance.freePort());
    private final int warehousePort = ExtraInstance.freePort();
    private Path release;
    private LoginProvider login;
    private Warehouse warehouse;

    @Test
    void theGuideEndsInAShopThatStaysInProductionHealsAndRotatesItsSecrets(@TempDir Path temp) throws Exception {
        release = Archive.unpackedIn(temp);
        try (LoginProvider provider = new LoginProvider()) {
            login = provider;
            followTheGuide();
            assertThat(doctor()).doesNotContain("WARN  login", "WARN  secrets");
            assertThat(shell("./doorbuster token boss --admin").failed()).contains("only its login provider's tokens");

            shell("./doorbuster down").succeeded();
            shell("echo LOGGING_LOGBACK_ROLLINGPOLICY_MAXFILESIZE=2KB >> .doorbuster/settings.env")
                    .succeeded();
            assertThat(shell("./doorbuster up --detach").succeeded()).contains("production");
            assertThat(admin("GET", "/admin/orders?status=PAID")
                            .sendUnchecked()
                            .is(200)
                            .body())
                    .contains("Ada Lovelace");
            doctor();

            aRequestIsStillFoundAfterItsLogWasRotated();

            rotateEverySecretUnderLoad();
            eventually(() -> assertThat(doctor()).contains("no rotation is under way"));
            assertThat(release.resolve(".doorbuster/state.json")).content().doesNotContain("whsec_", "DOORBUSTER_");

            theUnitsCommandRestartsWhatDiesAndStopsAllOnSigterm();
        } finally {
            shell("./doorbuster down").succeeded();
            if (warehouse != null) {
                warehouse.close();
            }
        }
    }

    private void followTheGuide() throws Exception {
        String settings = Shell.blocks(GUIDE, "settings")
                .replaceFirst(
                        "(DOORBUSTER_JWKS_URL=).*", "$1" + login.settings().get("DOORBUSTER_JWKS_URL"))
                // One second is enough to show that the warm-up works without HS256 sign-in.
                .replaceFirst(
                        "(DOORBUSTER_EVENTS_URL=).*",
                        "$1http://127.0.0.1:" + warehousePort + "/events\nDOORBUSTER_WARM_UP_SECONDS=1")
                .replace("up --production", "up --production --port " + gateway.getPort());
        shell(settings).succeeded();
        warehouse = new Warehouse(warehousePort, secret("events"), 0);
        String tokens = "ADMIN=%s VIEWER=%s BUYER=%s\n"
                .formatted(login.token("boss", "admin"), login.token("backend", "viewer"), login.token("ada"));

        String output = shell(tokens + Shell.withTools(Shell.blocks(GUIDE, "tested"), gateway))
                .succeeded();

        assertThat(output).contains("order.created\norder.paid", "Ready for a sale.");
        assertThat(Files.readAllLines(release.resolve("orders.csv")))
                .hasSize(2)
                .last()
                .asString()
                .contains(",ada,PAID,", "KETTLE-1,1,19.90,", ",4.90,24.80,USD,Ada Lovelace,");
        assertThat(release.resolve("statement.json"))
                .content()
                .contains("\"balanced\":true", "\"received\":2480,\"kept\":2480");
        eventually(() -> assertThat(warehouse.accepted())
                .map(event -> event.get("type").asString())
                .containsExactly("order.created", "order.paid"));
        for (String service : List.of("gateway", "seckill", "order")) {
            assertThat(Logs.textOfInstance(release.resolve(".doorbuster"), service))
                    .contains("Warmed up for start")
                    .doesNotContain("Could not warm up");
        }
    }

    /** The gateway logs each of these refused changes, and twenty lines are more than the 2 KB that a file may hold here. */
    private void aRequestIsStillFoundAfterItsLogWasRotated() throws Exception {
        String idInTheManual = "9f2c41d07be35a68";
        Request refused = admin("PUT", "/admin/limits").body("[]");
        refused.header("X-Request-Id", idInTheManual).sendUnchecked().is(400);
        for (int line = 0; line < 20; line++) {
            refused.header("X-Request-Id", "later-" + line).sendUnchecked().is(400);
        }

        Path data = release.resolve(".doorbuster");
        eventually(() -> assertThat(Logs.textOfInstance(data, "gateway")).contains(idInTheManual, "later-19"));
        assertThat(data.resolve("logs")).isDirectoryContaining("glob:**/gateway.log.*.gz");
        assertThat(data.resolve("logs/gateway.log")).content().doesNotContain(idInTheManual);
        assertThat(shell(Shell.blocks("docs/logs.md", "tested")).succeeded()).contains(idInTheManual, "/admin/limits");
    }

    private void rotateEverySecretUnderLoad() throws Exception {
        admin("POST", "/admin/products/KETTLE-1/adjustments")
                .json(Map.of("delta", 20_000, "reason", "delivery"))
                .sendUnchecked()
                .is(200);
        String saleId = admin("POST", "/admin/sales")
                .json(Map.of(
                        "items",
                        List.of(Map.of("sku", "KETTLE-1", "price", 100, "quantity", 20_000)),
                        "endsAt",
                        "2099-01-01T00:00:00Z"))
                .sendUnchecked()
                .is(201)
                .text("id");
        SteadyBuyers buyers = new SteadyBuyers(gateway, login, saleId, secret("webhook"));
        try (buyers) {
            for (String name : List.of("events", "webhook", "entry", "jwt")) {
                String old = secret(name);
                buyers.awaitNewBuyers();
                shell("./doorbuster secret rotate " + name).succeeded();
                assertThat(secret(name)).isNotEqualTo(old);
                buyers.awaitNewBuyers();
                buyers.webhookSecret = secret("webhook");
                warehouse.trust(secret("events"));
                buyers.awaitNewBuyers();
                shell("./doorbuster secret retire " + name).succeeded();
            }
            buyers.awaitNewBuyers();
        }
        System.out.println("Orders paid while the secrets were rotated: " + buyers.paidOrders());
        eventually(Duration.ofMinutes(1), () -> assertThat(warehouse.accepted()).hasSize(2 + 2 * buyers.paidOrders()));
        assertThat(warehouse.badSignatures()).isZero();
    }

    /** systemd itself cannot run here. This is the command that it would run, and the signal that it would send. */
    private void theUnitsCommandRestartsWhatDiesAndStopsAllOnSigterm() throws Exception {
        String unit = Files.readString(release.resolve("deploy/doorbuster.service"));
        String arguments = Pattern.compile("(?m)^ExecStart=/opt/doorbuster/doorbuster (.*) --data \\S+$")
                .matcher(unit)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Path log = Project.newLog("supervisor");
        Process supervisor = emptyShell("exec ./doorbuster " + arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Stack stack = Stack.in(release.resolve(".doorbuster"), Map.of(), System.out);
        try {
            eventually(START, () -> assertThat(log).content().contains("is ready"));
            List<Child> before = stack.status().processes();
            // A line that is half edited must reach neither the process that is restarted nor the others.
            shell("echo DOORBUSTER_CURRENCY=E >> .doorbuster/settings.env").succeeded();
            List<Child> victims = before.stream()
                    .filter(child -> List.of("redis", "order").contains(child.name()))
                    .toList();
            victims.forEach(child -> ProcessHandle.of(child.pid()).orElseThrow().destroyForcibly());

            eventually(START, () -> {
                assertThat(stack.status().processes())
                        .doesNotContainAnyElementsOf(victims)
                        .allMatch(Child::running);
                assertThat(log).content().contains("order has died").endsWith("All processes are running again\n");
            });

            assertThat(stack.status().processes()).filteredOn(before::contains).hasSize(before.size() - 2);
            eventually(() -> assertThat(doctor()).contains("All are running"));
        } finally {
            supervisor.destroy();
            assertThat(supervisor.waitFor(3, TimeUnit.MINUTES)).isTrue();
        }
        assertThat(unit).containsPattern("SuccessExitStatus=.*\\b" + supervisor.exitValue() + "\\b");
        assertThat(stack.status().processes()).isEmpty();
    }

    private String doctor() throws IOException, InterruptedException {
        return shell("./doorbuster doctor --token " + login.token("ops", "viewer"))
                .succeeded();
    }

    private String secret(String name) throws IOException, InterruptedException {
        return shell("./doorbuster secret show " + name).succeeded().strip();
    }

    private Request admin(String method, String path) {
        return new Request(gateway, method, "/api/v1" + path, Map.of(), "")
                .token(login.token("boss", "admin"))
                .newKey();
    }

    private Tool.Outcome shell(String script) throws IOException, InterruptedException {
        return Tool.run(emptyShell(script));
    }

    private ProcessBuilder emptyShell(String script) {
        ProcessBuilder bash = new ProcessBuilder("bash", "-eu", "-c", script).directory(release.toFile());
        bash.environment().keySet().removeIf(name -> name.contains("DOORBUSTER"));
        // These processes live too briefly to gain from the optimizing compiler.
        bash.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        return bash;
    }
}
