package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.BackOffice;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** Runs loads on sales of their own, and checks that what was accepted is what was stored. */
record Sales(AdminApi admin, URI gateway, Buyers buyers) {
    private static final Duration STORED_WITHIN = Duration.ofMinutes(2);

    /** {@code seconds} run from the first request to the last answer or the last commit, whichever is later. */
    record Outcome(String saleId, Answers answers, double seconds) {
        double secondsPerOrder() {
            return seconds / answers.accepted;
        }
    }

    interface Rush {
        Answers on(Load load) throws IOException, InterruptedException;
    }

    /** Every buyer wants one unit, and every unit must sell. */
    Outcome sell(int buyerCount, int units) throws IOException, InterruptedException {
        buyers.growTo(buyerCount);
        return sellOut(units, load -> load.closedLoop(buyerCount));
    }

    /** Every buyer has an entry before the clock starts, and wins. */
    Outcome sellToEntered(int buyerCount) throws IOException, InterruptedException {
        buyers.growTo(buyerCount);
        return sellOut(buyerCount, load -> load.purchases(buyerCount).send());
    }

    Outcome sellOut(int units, Rush rush) throws IOException, InterruptedException {
        Outcome outcome = run(units, rush);
        if (outcome.answers().accepted != units) {
            throw new Failure("%d of %d units were sold".formatted(outcome.answers().accepted, units));
        }
        return outcome;
    }

    /** Measures sold-out answers. The first buyer takes the only unit before the clock starts. */
    Answers refuse(int buyerCount) throws IOException, InterruptedException {
        buyers.growTo(buyerCount);
        return refuse(buyerCount, buyers);
    }

    /** With more visits than the crowd has buyers, they come again. */
    Answers refuse(int visits, Buyers crowd) throws IOException, InterruptedException {
        return run(1, load -> {
                    load.closedLoop(1);
                    return new Load(load.port(), load.saleId(), crowd).closedLoop(visits);
                })
                .answers();
    }

    int port() {
        return gateway.getPort();
    }

    /** A new product with so many units. */
    BackOffice stocked(int units) {
        BackOffice shop = product("bench-" + UUID.randomUUID().toString().substring(0, 8), units);
        shop.stockProduct();
        return shop;
    }

    /** For making sales of a product, each of so many units. */
    BackOffice product(String sku, int units) {
        return new BackOffice(admin.traffic(), admin.token(), sku, new Terms(units, units, 1, 100));
    }

    void cancel(String orderId) {
        admin.send(AdminApi.call("POST", "/orders/" + orderId + "/cancel"));
    }

    Outcome run(int units, Rush rush) throws IOException, InterruptedException {
        OpenSale sale = OpenSale.of(this, units, Map.of());
        BackOffice shop = sale.shop();
        String saleId = sale.id();
        Answers answers = rush.on(new Load(port(), saleId, buyers));
        long deadline = System.nanoTime() + STORED_WITHIN.toNanos();
        long held = shop.stock().held();
        long storedNanos = answers.endNanos;
        while (held < answers.accepted && System.nanoTime() - deadline < 0) {
            Thread.sleep(10);
            held = shop.stock().held();
            storedNanos = System.nanoTime();
        }
        if (answers.unexpected > 0
                || held < answers.accepted
                || held > units
                || !shop.audit(saleId).balanced()) {
            throw new Failure(
                    "sale %s went wrong: %d unexpected answers, %d purchases accepted, %d stored, or it does not balance"
                            .formatted(saleId, answers.unexpected, answers.accepted, held));
        }
        shop.endSale(saleId);
        return new Outcome(saleId, answers, (storedNanos - answers.startNanos) / 1e9);
    }
}
