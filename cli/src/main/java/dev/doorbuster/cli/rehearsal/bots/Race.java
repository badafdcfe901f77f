package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.draw.Download;
import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.audit.Auditor;
import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bots against people in one sale. Each side has its own connections, so that neither queues behind the other here. */
public final class Race implements AutoCloseable {
    private final Setup setup;
    private final Population population;
    private final URI gateway;
    private final String saleId;
    private final Traffic ofBots;
    private final Traffic ofPeople;
    private final List<Finding> findings = new ArrayList<>();
    private Attempts attempts;
    private @Nullable Pace pace;

    /** Of a first-come sale: when bots won their last unit, and how late this process sent people's clicks until then. */
    record Pace(double lastBotUnitSeconds, Latency clicksLateMillis) {}

    public Race(Setup setup, Population population, URI gateway, String saleId) {
        this.setup = setup;
        this.population = population;
        this.gateway = gateway;
        this.saleId = saleId;
        this.ofBots = new Traffic(gateway);
        this.ofPeople = new Traffic(gateway);
        this.attempts = new Attempts(saleId, Map.of());
    }

    /** Before the opening. */
    public void prepare() throws InterruptedException {
        if (setup.has(Setup.PROOF_OF_WORK)) {
            attempts = new Attempts(saleId, Proofs.solveAll(ofPeople, saleId, population));
        }
    }

    /** Returns when everyone has an answer. */
    public void run(Duration untilOpening, int units, Duration limit) throws InterruptedException {
        long openingNanos = System.nanoTime() + untilOpening.toNanos();
        var people = new People(ofPeople, attempts);
        try (var scripts = new Bots(ofBots, attempts)) {
            TimeUnit.NANOSECONDS.sleep(openingNanos - System.nanoTime());
            CompletableFuture<Void> bots = scripts.release(population.bots());
            people.release(population.people(), openingNanos, units)
                    .thenRun(scripts::stopRepeating)
                    .thenCompose(answered -> bots)
                    .get(limit.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new Failure("the sale had not finished after " + limit.toMinutes() + " minutes; answers so far: "
                    + ofPeople.meter().outcomes() + " and to bots "
                    + ofBots.meter().outcomes());
        } catch (ExecutionException e) {
            throw new Failure("a buyer could not go on: " + e.getCause(), e);
        }
        if (attempts.lastBotWinNanos() != Long.MIN_VALUE) {
            pace = new Pace(Math.round((attempts.lastBotWinNanos() - openingNanos) / 1e6) / 1e3, people.lateness());
        }
    }

    /** Once the draw is published, or the queue has given out its units: checks it, and has each winner ask for the order. */
    public void learnDraw(String notedSeedHash) throws InterruptedException {
        Published draw = Download.of(gateway, saleId);
        findings.addAll(FairnessChecks.draw(draw, notedSeedHash, attempts.holders(), population.size()));
        Call standing = Call.get(Step.POLL, "/api/v1/sales/" + saleId + "/me");
        Objects.requireNonNullElse(draw.winners(), List.<String>of()).stream()
                .map(attempts.holders()::get)
                .filter(Objects::nonNull)
                .map(winner -> ofPeople.send(0, winner.identity().on(standing)).thenAccept(reply -> {
                    // The auditor finds an order that nobody was told of.
                    if (reply.body().hasNonNull("orderId")) {
                        attempts.purchased(winner, reply);
                    }
                }))
                .toList()
                .forEach(CompletableFuture::join);
    }

    public Result judge(Terms offered, Stored stored) {
        Map<Step, Map<String, Long>> toJudge = new EnumMap<>(Step.class);
        Stream.of(ofBots, ofPeople)
                .forEach(side -> side.meter()
                        .outcomes()
                        .forEach((step, counts) -> counts.forEach((outcome, count) -> {
                            if (!setup.explains(step, outcome)) {
                                toJudge.computeIfAbsent(step, first -> new TreeMap<>())
                                        .merge(outcome, count, Long::sum);
                            }
                        })));
        var terms =
                new Terms(setup.mostUnits(population.all()), offered.stock(), offered.perBuyerLimit(), offered.price());
        var told = new Told(attempts.purchases(), Map.of(), List.of(), 0, toJudge, Map.of());
        Set<String> buyers = stored.orders().stream()
                .filter(order -> !order.status().equals("REJECTED"))
                .map(Stored.Order::buyerId)
                .collect(Collectors.toSet());
        List<Account> winners = population
                .all()
                .filter(account -> buyers.contains(account.id()))
                .toList();
        findings.addAll(Auditor.audit(terms, told, stored));
        findings.addAll(FairnessChecks.defences(setup, winners));
        return new Result(
                setup,
                saleId,
                new Shares(population.size(), population.bots().size(), winners.size(), (int)
                        winners.stream().filter(Account::bot).count()),
                population.people().stream()
                        .filter(person -> !setup.admits(person))
                        .count(),
                pace,
                ofBots.meter().outcomes(),
                ofPeople.meter().outcomes(),
                findings);
    }

    @Override
    public void close() {
        ofBots.close();
        ofPeople.close();
    }
}
