package dev.doorbuster.cli.bench;

import com.nimbusds.jose.JOSEException;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Interruptible;
import dev.doorbuster.cli.host.Options;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Mode;
import dev.doorbuster.cli.stack.PaymentProviders;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.cli.stack.Tokens;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "bench",
        sortOptions = false,
        description = {
            "Measures a stack of its own, as up ships it, against nginx. Stop other work on this machine first.",
            "Exits 0 if every answer was as expected and every accepted purchase was stored, also if a target is missed."
        })
public final class BenchCommand implements Callable<Integer> {
    private static final int FEWEST_BUYERS = 500;
    private static final int MOST_BUYERS = 100_000;
    private static final int LONGEST_OVERLOAD_SECONDS = 60;

    @Option(
            names = "--buyers",
            paramLabel = "N",
            description =
                    "Buyers in a rush; a fifth as many have carts, a twentieth pay or check out, SEARCH has twice as many products, QUEUE twice as many tickets, and DRAW and BOOKS take 20 times as many (default: ${DEFAULT-VALUE}).")
    int buyers = 50_000;

    @Option(
            names = "--overload-seconds",
            paramLabel = "N",
            description = "Length of the overload (default: ${DEFAULT-VALUE}).")
    int overloadSeconds = 30;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description = "Some of ${COMPLETION-CANDIDATES}. DRAW, QUEUE and BOOKS run only when named.")
    Set<Part> parts = new HashSet<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keeps the stack here and leaves it running, for profiling. It gets up to a million orders.")
    @Nullable
    Path data;

    @Option(names = "--json", paramLabel = "FILE", description = "Also writes the figures to this file.")
    @Nullable
    Path json;

    private final Figures figures = new Figures();

    @Override
    public Integer call() throws Exception {
        Options.within("--buyers", buyers, FEWEST_BUYERS, MOST_BUYERS);
        Options.within("--overload-seconds", overloadSeconds, 1, LONGEST_OVERLOAD_SECONDS);
        return Interruptible.run(() -> {
            try {
                writeJson();
                onOwnStack();
                writeJson();
                return 0;
            } catch (IOException | UncheckedIOException | JOSEException e) {
                throw new Failure("the benchmark stopped: " + e, e);
            }
        });
    }

    private void onOwnStack() throws IOException, InterruptedException, JOSEException {
        Path folder = data != null ? data : Files.createTempDirectory("doorbuster-bench");
        // The benchmark writes a million orders, so it must not use the servers that the environment names.
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.matches("DOORBUSTER_(REDIS|MYSQL|RABBITMQ)_.*"));
        // It signs its own tokens, so it does not use the shop's login provider either.
        environment
                .keySet()
                .removeIf(name ->
                        name.matches("DOORBUSTER_(JWKS_URL|JWT_(ISSUER|AUDIENCE|.*_CLAIM)|SHARED_SECRET_LOGIN)"));
        // Its stack is a demo, so that its payments go to the sandbox and never to the shop's payment provider.
        environment
                .keySet()
                .removeIf(name ->
                        PaymentProviders.isSetting(name) || name.matches("DOORBUSTER_(DEMO|PUBLIC_URL|SMTP_URL)"));
        Set<Part> chosen = parts.isEmpty() ? Part.usual() : parts;
        LoginProvider provider = new LoginProvider();
        if (chosen.contains(Part.LOGIN)) {
            environment.putAll(provider.settings());
        }
        Stack stack = Stack.in(folder, environment, System.err);
        try (provider) {
            if (data != null && (stack.mode() == Mode.PRODUCTION || !stack.owns("mysql") || !stack.owns("redis"))) {
                throw new Failure("the benchmark writes a million orders, so --data must be a demo on its own servers");
            }
            if (stack.hasPaymentProvider()) {
                throw new Failure("the benchmark must not reach a payment provider, and --data has one's settings");
            }
            measure(stack, chosen, provider);
        } finally {
            if (data == null) {
                // Ctrl-C arrives as an interrupt, which would cut the stopping short.
                Thread.interrupted();
                stack.down();
            }
        }
        // The folder stays after a failure, whose message names a log in it.
        if (data == null) {
            Folders.delete(folder);
        }
    }

    private void measure(Stack stack, Set<Part> chosen, LoginProvider provider)
            throws IOException, InterruptedException, JOSEException {
        String secret = Objects.requireNonNull(stack.serviceEnvironment().get("DOORBUSTER_JWT_SECRET"));
        Buyers crowd = new Buyers(user -> Tokens.mint(secret, user, false), "bench");
        crowd.growTo(4 * buyers);
        figures.nginx(Baseline.answersPerSecond(crowd, 4 * buyers, System.err));
        URI gateway = stack.up(OptionalInt.of(0), OptionalInt.empty());
        try (Traffic traffic = new Traffic(gateway)) {
            var sales = new Sales(new AdminApi(traffic, Tokens.mint(secret, "bench", true)), gateway, crowd);
            var payments = new PaymentProvider(
                    Objects.requireNonNull(stack.serviceEnvironment().get("DOORBUSTER_WEBHOOK_SECRET")),
                    Clock.systemUTC());
            new SaleBenchmark(sales, buyers, figures).run(chosen, overloadSeconds);
            for (Part part : EnumSet.copyOf(chosen)) {
                switch (part) {
                    case RUSH, SOLD_OUT, ORDERS, OVERLOAD, TENFOLD -> {} // SaleBenchmark has run these together.
                    case LOGIN -> new LoginBenchmark(sales, provider, buyers, figures).run();
                    case CART -> new CartBenchmark(sales, stack.status().processes("cart"), buyers, figures).run();
                    case CROWDED -> new CrowdedBenchmark(sales, buyers, figures).run();
                    case DRAW -> new DrawBenchmark(sales, buyers, figures).run();
                    case QUEUE ->
                        new QueueBenchmark(sales, payments, stack.status().processes("seckill"), buyers, figures).run();
                    case BOOKS -> new BooksBenchmark(sales, stack.status().processes("order"), buyers, figures).run();
                    case WATCH -> new WatchBenchmark(sales, buyers, figures).run();
                    case PAY -> {
                        new PayBenchmark(sales, payments, buyers, figures).run();
                        new ExpiryBenchmark(sales, buyers, figures).run();
                    }
                    case ISOLATION -> new IsolationBenchmark(sales, payments, buyers, figures).run();
                    case CHECKOUT -> new CheckoutBenchmark(sales, buyers, figures).run();
                    case LEDGER -> new LedgerBenchmark(sales, stack.sabotage(), buyers, figures).run();
                    case SEARCH ->
                        new SearchBenchmark(sales, stack.status().processes("inventory"), buyers, figures).run();
                }
            }
        }
        if (!stack.status().running()) {
            throw new Failure(
                    "a process died during the benchmark: " + stack.status().processes());
        }
        System.out.println("Every accepted purchase was stored, every sale balanced, and no service outgrew its heap.");
    }

    private void writeJson() throws IOException {
        if (json != null) {
            Files.writeString(
                    json, JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(figures.byName()));
        }
    }
}
