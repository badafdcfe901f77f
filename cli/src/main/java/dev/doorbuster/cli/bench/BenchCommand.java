package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Interruptible;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.cli.stack.Tokens;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
                    "Buyers in a rush; a fifth as many have carts, a twentieth pay or check out, and DRAW and BOOKS take 20 times as many (default: ${DEFAULT-VALUE}).")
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
            description = "Some of ${COMPLETION-CANDIDATES}. DRAW and BOOKS run only when named.")
    Set<Benchmark.Part> parts = new HashSet<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keeps the stack here and leaves it running, for profiling. It gets up to a million orders.")
    @Nullable
    Path data;

    @Option(names = "--json", paramLabel = "FILE", description = "Also writes the figures to this file.")
    @Nullable
    Path json;

    private final Map<String, Double> figures = new LinkedHashMap<>();

    @Override
    public Integer call() throws Exception {
        if (buyers < FEWEST_BUYERS || buyers > MOST_BUYERS) {
            throw new Failure("--buyers must be from %d to %d, not %d".formatted(FEWEST_BUYERS, MOST_BUYERS, buyers));
        }
        if (overloadSeconds < 1 || overloadSeconds > LONGEST_OVERLOAD_SECONDS) {
            throw new Failure("--overload-seconds must be from 1 to %d, not %d"
                    .formatted(LONGEST_OVERLOAD_SECONDS, overloadSeconds));
        }
        return Interruptible.run(() -> {
            try {
                writeJson();
                onOwnStack();
                writeJson();
                return 0;
            } catch (IOException | UncheckedIOException e) {
                throw new Failure("the benchmark stopped: " + e, e);
            }
        });
    }

    private void onOwnStack() throws IOException, InterruptedException {
        Path folder = data != null ? data : Files.createTempDirectory("doorbuster-bench");
        // Never the servers that the environment names: this writes a million orders.
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.matches("DOORBUSTER_(REDIS|MYSQL|RABBITMQ)_.*"));
        // Nor the shop's login provider.
        environment.keySet().removeIf(name -> name.matches("DOORBUSTER_(JWKS_URL|JWT_(ISSUER|AUDIENCE|ROLES_CLAIM))"));
        Set<Benchmark.Part> chosen = parts.isEmpty() ? Benchmark.Part.usual() : parts;
        LoginProvider provider = new LoginProvider();
        if (chosen.contains(Benchmark.Part.LOGIN)) {
            environment.putAll(provider.settings());
        }
        Stack stack = Stack.in(folder, environment, System.err);
        try (provider) {
            measure(stack, chosen, provider);
        } finally {
            if (data == null) {
                // Ctrl-C arrives as an interrupt, which would cut the stopping short.
                Thread.interrupted();
                stack.down();
            }
        }
        // Only after a success: a failure names a log in it.
        if (data == null) {
            Folders.delete(folder);
        }
    }

    private void measure(Stack stack, Set<Benchmark.Part> chosen, LoginProvider provider)
            throws IOException, InterruptedException {
        String secret = Objects.requireNonNull(stack.serviceEnvironment().get("DOORBUSTER_JWT_SECRET"));
        Buyers crowd = new Buyers(user -> Tokens.mint(secret, user, false), "bench");
        crowd.growTo(4 * buyers);
        double nginx = Baseline.answersPerSecond(crowd, 4 * buyers, System.err);
        report(Figure.of("nginxPerSecond", "nginx, one worker, a fixed answer", nginx, "a second"));
        URI gateway = stack.up(OptionalInt.of(0), OptionalInt.empty());
        try (Traffic traffic = new Traffic(gateway)) {
            Sales sales = new Sales(traffic, gateway, Tokens.mint(secret, "bench", true), crowd);
            new Benchmark(sales, buyers, nginx, this::report).run(chosen, overloadSeconds);
            if (chosen.contains(Benchmark.Part.LOGIN)) {
                new LoginBenchmark(sales, provider, buyers, this::report).run();
            }
            if (chosen.contains(Benchmark.Part.CART)) {
                new CartBenchmark(sales, stack.status().processes("cart"), buyers, this::report).run(nginx);
                System.out.println("The sampled carts held what was sent.");
            }
            if (chosen.contains(Benchmark.Part.CROWDED)) {
                new CrowdedBenchmark(sales, buyers, this::report).run();
            }
            if (chosen.contains(Benchmark.Part.DRAW)) {
                new DrawBenchmark(sales, buyers, this::report).run();
            }
            if (chosen.contains(Benchmark.Part.BOOKS)) {
                new BooksBenchmark(sales, stack.status().processes("order"), buyers, this::report).run();
            }
            Rates rates = new Rates(nginx, this::report);
            PaymentProvider payments = new PaymentProvider(
                    Objects.requireNonNull(stack.serviceEnvironment().get("DOORBUSTER_WEBHOOK_SECRET")),
                    Clock.systemUTC());
            if (chosen.contains(Benchmark.Part.WATCH)) {
                new WatchBenchmark(sales, buyers, rates).run();
            }
            if (chosen.contains(Benchmark.Part.PAY)) {
                new PayBenchmark(sales, payments, buyers, rates).run();
                new ExpiryBenchmark(sales, buyers, this::report).run();
            }
            if (chosen.contains(Benchmark.Part.ISOLATION)) {
                new IsolationBenchmark(sales, payments, buyers, this::report).run();
            }
            // This comes late because its orders expire after a quarter of an hour, which would disturb another part.
            if (chosen.contains(Benchmark.Part.CHECKOUT)) {
                new CheckoutBenchmark(sales, buyers, rates).run();
            }
            if (chosen.contains(Benchmark.Part.LEDGER)) {
                new LedgerBenchmark(sales, stack.sabotage(), buyers, this::report).run();
            }
        }
        if (!stack.status().running()) {
            throw new Failure(
                    "a process died during the benchmark: " + stack.status().processes());
        }
        System.out.println("Every accepted purchase was stored, every sale balanced, and no service outgrew its heap.");
    }

    private void report(Figure figure) {
        figures.put(figure.name(), figure.value());
        System.out.println(figure.line());
    }

    private void writeJson() throws IOException {
        if (json != null) {
            Files.writeString(
                    json, JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(figures));
        }
    }
}
