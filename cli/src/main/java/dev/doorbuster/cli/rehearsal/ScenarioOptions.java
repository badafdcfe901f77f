package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Options;
import dev.doorbuster.cli.rehearsal.bots.Setup;
import dev.doorbuster.cli.rehearsal.drill.Drill;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Reads the options that say what to rehearse, and checks that they fit together. */
final class ScenarioOptions {

    private static final int MOST_BUYERS = 200_000;
    private static final int MOST_WATCHERS = 10_000;
    private static final int MOST_STOCK = 20_000;
    private static final int LONGEST_WINDOW_SECONDS = 120;
    private static final int MOST_DRILLS = 100;
    private static final int MOST_IN_QUEUE = 100_000;
    private static final int FASTEST_PACE = 5_000;
    private static final int LONGEST_TURNS_SECONDS = 240;
    /** A drill learns of the turns a second or two late, and must still find units left after its fault. */
    private static final int SHORTEST_DRILL_TURNS_SECONDS = 8;

    @Option(
            names = "--buyers",
            paramLabel = "N",
            description = "Buyers, who want one unit each; up to " + MOST_BUYERS + " (default: ${DEFAULT-VALUE}).")
    int buyers = 20_000;

    @Option(
            names = "--watchers",
            paramLabel = "N",
            description = "How many of the buyers hold a connection each and poll the sale's page, from 0 to "
                    + MOST_WATCHERS + " (default: as many as can; none in a drill).")
    @Nullable
    Integer watchers;

    @Option(
            names = "--stock",
            paramLabel = "N",
            description = "Units on sale, up to " + MOST_STOCK + " (default: ${DEFAULT-VALUE}).")
    int stock = 1_000;

    @Option(
            names = "--payment-window",
            paramLabel = "SECONDS",
            description = "Time to pay, up to " + LONGEST_WINDOW_SECONDS
                    + " (default: 10, and 2 more for each 1000 watchers).")
    @Nullable
    Integer paymentWindowSeconds;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides each buyer's habits (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(
            names = "--queue",
            description = "Makes the sale a queue, for up to " + MOST_IN_QUEUE + " buyers. With --bots, adds a queue"
                    + " to the sales.")
    boolean queue;

    @Option(
            names = "--orders-per-second",
            paramLabel = "N",
            description = "The queue's pace, up to " + FASTEST_PACE + " (default: a tenth of the units, at most 200).")
    @Nullable
    Integer ordersPerSecond;

    @Option(
            names = "--fault",
            paramLabel = "NAME",
            split = ",",
            description = "Breaks the local stack in the middle of the rush, and repairs it: kill-seckill, kill-order,"
                    + " kill-gateway, kill-redis, freeze-redis, wipe-redis (which drops the stack's guest carts),"
                    + " kill-mysql, redis-failover, or all. Each fault given gets a sale of its own.")
    List<String> faultNames = new ArrayList<>();

    @Option(
            names = "--bots",
            paramLabel = "PERCENT",
            description = "Makes that share of the buyers scripts, such as 10%%, and reports their share of the units"
                    + " in three sales: first come, first come with defences, and a draw. Nobody pays in these.")
    @Nullable
    String bots;

    @Option(names = "--each-defence", description = "With --bots, also runs a sale with each defence alone.")
    boolean eachDefence;

    Plan plan() {
        Options.within("--buyers", buyers, 1, MOST_BUYERS);
        Options.within("--stock", stock, 1, MOST_STOCK);
        int usual = faultNames.isEmpty() && bots == null ? MOST_WATCHERS : 0;
        int wanted = Options.within("--watchers", Objects.requireNonNullElse(watchers, usual), 0, MOST_WATCHERS);
        int watching = OpenFiles.ofThisProcess().fitWatchers(Math.min(wanted, buyers), System.err);
        int window = Objects.requireNonNullElse(paymentWindowSeconds, Plan.defaultWindowSeconds(watching));
        Options.within("--payment-window", window, 1, LONGEST_WINDOW_SECONDS);
        return new Plan(buyers, watching, stock, Duration.ofSeconds(window), seed, pace());
    }

    /** Returns 0 without --queue. */
    private int pace() {
        if (!queue) {
            if (ordersPerSecond != null) {
                throw new Failure("--orders-per-second needs --queue");
            }
            return 0;
        }
        Options.within("--buyers with --queue", buyers, 1, MOST_IN_QUEUE);
        int units = Math.min(buyers, stock);
        int pace = Objects.requireNonNullElse(ordersPerSecond, Plan.defaultPace(units));
        Options.within("--orders-per-second", pace, 1, FASTEST_PACE);
        if (units > pace * LONGEST_TURNS_SECONDS) {
            throw new Failure("--orders-per-second %d is too slow: %d turns must take no more than %d s"
                    .formatted(pace, units, LONGEST_TURNS_SECONDS));
        }
        if (!faultNames.isEmpty() && units >= Drill.FEWEST_UNITS && units < pace * SHORTEST_DRILL_TURNS_SECONDS) {
            throw new Failure("--orders-per-second %d is too fast for --fault: %d turns must take at least %d s"
                    .formatted(pace, units, SHORTEST_DRILL_TURNS_SECONDS));
        }
        return pace;
    }

    List<Fault> faults(Plan plan, boolean hasUrl) {
        List<Fault> faults =
                faultNames.stream().flatMap(name -> Fault.named(name).stream()).toList();
        if (!faults.isEmpty() && hasUrl) {
            throw new Failure("--fault breaks only a local stack, so it cannot be given with --url");
        }
        if (!faults.isEmpty() && plan.terms().demand() < Drill.FEWEST_UNITS) {
            throw new Failure("--fault needs --buyers and --stock of at least " + Drill.FEWEST_UNITS);
        }
        if (faults.size() > MOST_DRILLS) {
            throw new Failure("--fault can name up to " + MOST_DRILLS + " drills, not " + faults.size());
        }
        return faults;
    }

    /** Returns 0 without --bots. {@code isGiven} says whether the command line names an option. */
    int botCount(Predicate<String> isGiven) {
        if (bots == null) {
            if (eachDefence) {
                throw new Failure("--each-defence needs --bots");
            }
            return 0;
        }
        for (String other : List.of("--fault", "--html", "--payment-window", "--watchers")) {
            if (isGiven.test(other)) {
                throw new Failure("--bots cannot be given with " + other);
            }
        }
        if (!bots.matches("\\d{1,2}(\\.\\d{1,4})?%")) {
            throw new Failure("--bots must be a percentage below 100, such as 10%, not " + bots);
        }
        int count = (int) Math.round(buyers * Double.parseDouble(bots.replace("%", "")) / 100);
        if (count == 0 || count == buyers) {
            throw new Failure(
                    "--bots " + bots + " of " + buyers + " buyers must leave at least one bot and one person");
        }
        return count;
    }

    /** The sales in which the bots race the people. */
    List<Setup> botSetups() {
        return Setup.chosen(eachDefence, queue);
    }
}
