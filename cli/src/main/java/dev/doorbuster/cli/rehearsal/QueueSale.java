package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.draw.Download;
import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.QueueChecks;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.audit.ToldInQueue;
import dev.doorbuster.cli.rehearsal.audit.Turn;
import dev.doorbuster.cli.rehearsal.crowd.QueueWatch;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What a rehearsal does besides if its sale is a queue: it notes the seed's hash first, and checks the turns last. */
record QueueSale(Plan plan, BackOffice shop, String id, Instant start, String seedHash, QueueWatch watch) {

    record Verdict(List<Finding> findings, QueueFigures figures) {}

    /** The queue takes tickets from now on. */
    static QueueSale create(Plan plan, BackOffice shop, Clock clock, Instant start, Instant end) {
        Map<String, Object> fields = Map.of(
                BackOffice.HIDDEN,
                true,
                BackOffice.REQUIRES_ADDRESS,
                true,
                "mode",
                "QUEUE",
                "ordersPerSecond",
                plan.ordersPerSecond());
        String id = shop.createSale(start, end, plan.paymentWindow(), fields);
        String seedHash = shop.draw(id).required("seedHash").asString();
        return new QueueSale(plan, shop, id, start, seedHash, new QueueWatch(shop.traffic(), clock, id));
    }

    Verdict judge(URI gateway) throws InterruptedException {
        ToldInQueue told = watch.told(start, plan.ordersPerSecond());
        List<Turn> turns = Turn.of(shop.orders(id));
        Published shuffle = Download.of(gateway, id);
        List<String> shuffled = shuffle.tickets();
        return new Verdict(
                QueueChecks.audit(told, turns, shuffle, seedHash),
                QueueFigures.of(
                        told,
                        turns,
                        shuffled == null ? 0 : shuffled.size(),
                        plan.terms().demand()));
    }
}
