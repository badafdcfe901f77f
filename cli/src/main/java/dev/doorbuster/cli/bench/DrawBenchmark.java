package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.draw.Download;
import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.draw.Verdict;
import dev.doorbuster.cli.draw.Verifier;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.BackOffice;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A large draw from its entries to its check, and how soon a cancelled unit reaches the next in line. */
record DrawBenchmark(Sales sales, int buyers, Figures figures) {
    private static final int ENTRIES_PER_BUYER = 20;
    private static final int ENTRIES_PER_UNIT = 100;
    private static final int CANCELLATIONS = 10;
    private static final double WINDOW_MARGIN = 1.25;

    void run() throws IOException, InterruptedException {
        int count = ENTRIES_PER_BUYER * buyers;
        int units = count / ENTRIES_PER_UNIT;
        sales.buyers().growTo(count);
        // An open draw's drawAt is fixed, so a trial says how long the entries will take. The first one warms up.
        trialSeconds();
        long windowSeconds = 5 + Math.round(WINDOW_MARGIN * ENTRIES_PER_BUYER * trialSeconds());
        BackOffice shop = sales.stocked(units);
        Instant drawAt = Instant.now().plusSeconds(windowSeconds);
        String saleId = open(shop, drawAt);
        String seedHash = shop.draw(saleId).required("seedHash").asString();

        Answers entries = enter(saleId, count);
        figures.atLeast("drawEntries", "Entries in one draw", (double) entries.accepted, "tickets", count);
        figures.add(
                "drawEntriesPerSecond",
                "  stored",
                entries.accepted / Math.min(entries.seconds(), (double) windowSeconds),
                "a second");
        figures.add("drawEntriesP99Ms", "  p99 of the answers", entries.p99Millis(), "ms");

        TimeUnit.MILLISECONDS.sleep(Duration.between(Instant.now(), drawAt).toMillis());
        Waiting.until("the draw was published", () -> shop.draw(saleId).hasNonNull("seed"));
        Waiting.until("the winners had their orders", () -> shop.stock().held() == units);
        String label = String.format(Locale.ROOT, "From drawAt until published, with %,d orders stored", units);
        figures.atMost(
                "drawSeconds", label, Duration.between(drawAt, Instant.now()).toMillis() / 1e3, "s", 60);

        verify(saleId, seedHash, entries.accepted, units);
        cancel(saleId);
        if (!shop.audit(saleId).balanced()) {
            throw new Failure("draw " + saleId + " does not balance");
        }
        shop.endSale(saleId);
    }

    private double trialSeconds() throws IOException, InterruptedException {
        BackOffice shop = sales.stocked(1);
        String saleId = open(shop, Instant.now().plus(Duration.ofHours(1)));
        Answers answers = enter(saleId, buyers);
        shop.endSale(saleId);
        if (answers.accepted != buyers) {
            throw new Failure("%d of %d buyers got a ticket in draw %s".formatted(answers.accepted, buyers, saleId));
        }
        return answers.seconds();
    }

    private static String open(BackOffice shop, Instant drawAt) {
        return shop.createSale(
                Instant.now(),
                drawAt.plus(Duration.ofHours(1)),
                Duration.ofDays(1),
                Map.of("mode", "DRAW", "drawAt", drawAt.toString()));
    }

    private Answers enter(String saleId, int count) throws IOException, InterruptedException {
        return new Load(sales.port(), saleId, sales.buyers()).flatOut(count);
    }

    private void verify(String saleId, String seedHash, long entries, int units) throws InterruptedException {
        long start = System.nanoTime();
        Published draw = Download.of(sales.gateway(), saleId);
        Verdict verdict = Verifier.check(draw, seedHash, null);
        double seconds = Waiting.secondsSince(start);
        if (!verdict.agrees()
                || verdict.passedOver() > 0
                || Objects.requireNonNull(draw.tickets()).size() != entries
                || Objects.requireNonNullElse(draw.winners(), List.of()).size() != units) {
            throw new Failure(
                    "draw %s of %d entries for %d units went wrong: %s".formatted(saleId, entries, units, verdict));
        }
        figures.add("verifyDrawSeconds", "Downloading and verifying it", seconds, "s");
    }

    private void cancel(String saleId) throws InterruptedException {
        double slowest = 0;
        for (int i = 0; i < CANCELLATIONS; i++) {
            String orderId = newestOrder(saleId);
            long start = System.nanoTime();
            sales.cancel(orderId);
            Waiting.until(
                    "the next in line had an order", () -> !newestOrder(saleId).equals(orderId));
            slowest = Math.max(slowest, Waiting.secondsSince(start));
        }
        String label = "From a cancellation to the next order, slowest of " + CANCELLATIONS;
        figures.atMost("nextInLineSeconds", label, slowest, "s", 2);
    }

    private String newestOrder(String saleId) {
        return sales.admin()
                .get("/orders?limit=1&saleId=" + saleId)
                .requiredAt("/items/0/id")
                .asString();
    }
}
