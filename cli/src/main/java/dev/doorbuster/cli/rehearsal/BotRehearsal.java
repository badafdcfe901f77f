package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Polling;
import dev.doorbuster.cli.rehearsal.bots.BotReport;
import dev.doorbuster.cli.rehearsal.bots.Population;
import dev.doorbuster.cli.rehearsal.bots.Race;
import dev.doorbuster.cli.rehearsal.bots.Result;
import dev.doorbuster.cli.rehearsal.bots.Setup;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Tokens;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Sells the same stock to the same bots and people in several ways. Nobody pays: a unit counts once it is an order. */
final class BotRehearsal {
    /** This is also a sale's length and its payment window, so that no unit comes back before the audit. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    private static final Duration COUNTDOWN = Duration.ofSeconds(2);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration RECHECK = Duration.ofMillis(200);
    /** A draw or a queue takes tickets for the slowest person, 2 s more, and this long for each account. */
    private static final Duration PER_ENTRY = Duration.ofMillis(1);

    private final Plan plan;
    private final Target target;
    private final Traffic traffic;
    private final PrintStream progress;
    private final Clock clock;
    private final String name = "rehearsal-" + UUID.randomUUID().toString().substring(0, 8);

    BotRehearsal(Plan plan, Target target, Traffic traffic, PrintStream progress) {
        this.plan = plan;
        this.target = target;
        this.traffic = traffic;
        this.progress = progress;
        this.clock = ServerClock.of(traffic, target.url());
    }

    BotReport run(int bots, List<Setup> setups) throws InterruptedException {
        progress.println("Gathering " + bots + " bots and " + (plan.buyers() - bots) + " people at " + target.url());
        Population population = Population.of(
                name,
                plan.buyers(),
                bots,
                plan.seed(),
                (user, claims) -> Tokens.mint(target.jwtSecret(), user, claims));
        List<Result> results = new ArrayList<>();
        // A draw or a queue is listed last but runs first. Speed does not matter in it, so it can warm this process up.
        for (int i = setups.size() - 1; i >= 0; i--) {
            results.add(0, sell(setups.get(i), population));
        }
        return new BotReport(plan.seed(), results);
    }

    private Result sell(Setup setup, Population population) throws InterruptedException {
        var shop = new BackOffice(traffic, target.token(name, true), name + "-" + setup, plan.terms());
        shop.stockProduct();
        String earlierRefund = shop.newestRefundId();
        // The opening is brought forward once everyone has solved the proof of work.
        Instant later = clock.instant().plus(TIME_LIMIT);
        Map<String, Object> fields = new HashMap<>(setup.rules(later.plusSeconds(1)));
        fields.put(BackOffice.HIDDEN, true);
        String saleId = shop.createSale(later, later.plusSeconds(1), TIME_LIMIT, fields);
        progress.println("Sale " + saleId + ": " + setup);
        try (var race = new Race(setup, population, target.url(), saleId)) {
            race.prepare();
            open(setup, shop, saleId, race);
            shop.endSale(saleId);
            // If the sale does not settle in time, the audit reports that.
            Polling.until(() -> shop.audit(saleId).settled(), RECHECK, LONGEST_WAIT);
            return race.judge(plan.terms(), shop.read(saleId, earlierRefund, clock.instant()));
        } catch (InterruptedException | RuntimeException e) {
            shop.abandon(saleId);
            throw e;
        }
    }

    private void open(Setup setup, BackOffice shop, String saleId, Race race) throws InterruptedException {
        String seedHash =
                setup.isShuffled() ? shop.draw(saleId).required("seedHash").asString() : "";
        Instant opening = clock.instant().plus(COUNTDOWN);
        Instant drawAt =
                opening.plus(Population.SLOWEST_REACTION).plusSeconds(2).plus(PER_ENTRY.multipliedBy(plan.buyers()));
        Map<String, Object> times = new HashMap<>(setup.rules(drawAt));
        times.put("startsAt", opening.toString());
        times.put("endsAt", opening.plus(TIME_LIMIT).toString());
        if (setup == Setup.QUEUE) {
            times.put("queueOpensAt", opening.toString());
            times.put("startsAt", drawAt.toString());
            times.put("ordersPerSecond", plan.ordersPerSecond());
        }
        shop.editSale(saleId, times);
        race.run(Duration.between(clock.instant(), opening), plan.stock(), TIME_LIMIT);
        if (setup.isShuffled()) {
            Duration limit = Duration.between(clock.instant(), drawAt).plus(LONGEST_WAIT);
            Polling.until(() -> shop.draw(saleId).hasNonNull("seed"), RECHECK, limit);
            if (setup == Setup.QUEUE) {
                int units = plan.terms().demand();
                Polling.until(() -> shop.stock().held() >= units, RECHECK, LONGEST_WAIT.plus(plan.turnsLast()));
            }
            race.learnDraw(seedHash);
        }
    }
}
