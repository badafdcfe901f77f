package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Interruptible;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.DataOption;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.cli.stack.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;

@Command(
        name = "rehearse",
        sortOptions = false,
        description = {
            "Runs a whole sale through the gateway and audits it.",
            "It writes real orders, payments and refunds due, for a product and a sale of its own, and they stay stored."
                    + " Exits 0 only if every promise held."
        })
public final class RehearseCommand implements Callable<Integer> {

    private static final int MOST_BUYERS = 200_000;
    private static final int MOST_STOCK = 20_000;
    private static final int LONGEST_WINDOW_SECONDS = 120;
    private static final int USUAL_PORT = 8080;
    private static final int ANY_PORT = 0;

    @Mixin
    DataOption data = new DataOption();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "A running gateway, instead of the local stack (which is started and stopped again if it is"
                    + " not running). Needs that gateway's DOORBUSTER_JWT_SECRET and DOORBUSTER_WEBHOOK_SECRET.")
    @Nullable
    String url;

    @Option(
            names = "--buyers",
            paramLabel = "N",
            description = "Buyers, who want one unit each; up to " + MOST_BUYERS + " (default: ${DEFAULT-VALUE}).")
    int buyers = 20_000;

    @Option(
            names = "--stock",
            paramLabel = "N",
            description = "Units on sale, up to " + MOST_STOCK + " (default: ${DEFAULT-VALUE}).")
    int stock = 1_000;

    @Option(
            names = "--payment-window",
            paramLabel = "SECONDS",
            description = "Time to pay, up to " + LONGEST_WINDOW_SECONDS + " (default: ${DEFAULT-VALUE}).")
    int paymentWindowSeconds = 10;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides each buyer's habits (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--json", paramLabel = "FILE", description = "Also writes the report to this file, as JSON.")
    @Nullable
    Path json;

    @Override
    public Integer call() throws Exception {
        var plan = new Plan(
                within("--buyers", buyers, MOST_BUYERS),
                within("--stock", stock, MOST_STOCK),
                Duration.ofSeconds(within("--payment-window", paymentWindowSeconds, LONGEST_WINDOW_SECONDS)),
                seed);
        String remote = url;
        if (remote != null && !data.asArguments().isEmpty()) {
            throw new Failure("give --data or --url, not both");
        }
        // Fails now rather than after the sale, and leaves no earlier verdict to be taken for this one.
        writeJson("");
        return Interruptible.run(() ->
                remote == null ? onLocalStack(plan) : rehearse(plan, Target.of(Target.url(remote), System.getenv())));
    }

    private int onLocalStack(Plan plan) throws InterruptedException {
        Stack stack = data.stack();
        Status before = stack.status();
        boolean ours = before.processes().stream().noneMatch(Child::running);
        try {
            URI gateway = before.running()
                    ? Objects.requireNonNull(before.url())
                    : stack.up(ours ? OptionalInt.of(freePort(before)) : OptionalInt.empty(), OptionalInt.empty());
            return rehearse(plan, Target.of(gateway, stack.serviceEnvironment()));
        } finally {
            if (ours) {
                // Ctrl-C arrives as an interrupt, which would cut the stopping short.
                Thread.interrupted();
                stack.down();
            }
        }
    }

    /** A folder remembers its port, so the default one gets the usual port if it can: a later up is expected there. */
    private int freePort(Status before) {
        if (before.url() != null || !data.asArguments().isEmpty()) {
            return ANY_PORT;
        }
        try (var probe = new ServerSocket(USUAL_PORT, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException taken) {
            return ANY_PORT;
        }
    }

    private int rehearse(Plan plan, Target target) throws InterruptedException {
        try (var traffic = new Traffic(target.url())) {
            Report report = new Rehearsal(plan, target, traffic, System.err).run();
            System.out.print(TextReport.of(report));
            writeJson(JsonReport.of(report));
            return report.passed() ? 0 : 1;
        } catch (JacksonException e) {
            throw new Failure("an admin answer of " + target + " is not as the API says: " + e.getOriginalMessage(), e);
        }
    }

    private void writeJson(String content) {
        if (json != null) {
            try {
                Files.writeString(json, content);
            } catch (IOException e) {
                throw new Failure("cannot write --json " + json + ": " + e, e);
            }
        }
    }

    private static int within(String option, int value, int most) {
        if (value < 1 || value > most) {
            throw new Failure(option + " must be from 1 to " + most + ", not " + value);
        }
        return value;
    }
}
