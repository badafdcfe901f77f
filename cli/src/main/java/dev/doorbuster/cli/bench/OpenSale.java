package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.BackOffice;
import dev.doorbuster.cli.rehearsal.audit.Stored.SaleAudit;
import dev.doorbuster.cli.rehearsal.audit.Stored.Stock;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A sale that stays open over several loads. It has buyers of its own, whose rate limits no other load has used. */
record OpenSale(Sales sales, BackOffice shop, String id, Buyers buyers) {

    /** A sale of a new product, whose orders do not expire during the benchmark. */
    static OpenSale of(Sales sales, int units, Map<String, ?> options) {
        return of(sales, sales.stocked(units), Duration.ofDays(1), options);
    }

    static OpenSale of(Sales sales, BackOffice shop, Duration paymentWindow, Map<String, ?> options) {
        Instant now = Instant.now();
        String id = shop.createSale(now, now.plus(Duration.ofHours(1)), paymentWindow, options);
        return new OpenSale(sales, shop, id, sales.buyers().others(id));
    }

    int port() {
        return sales.port();
    }

    Request page() {
        return Request.of(Call.get(Step.ADMIN, "/api/v1/sales/" + id), 200, id);
    }

    /** The first buyers win one unit each. Their orders may still be queued when this returns. */
    Winners claim(int count) throws IOException, InterruptedException {
        buyers.growTo(count);
        Map<Integer, String> orderIds = new Load(port(), id, buyers).orderIds(count);
        if (orderIds.size() != count) {
            throw new Failure("only %d of %d buyers won a unit in sale %s".formatted(orderIds.size(), count, id));
        }
        return new Winners(
                this, IntStream.range(0, count).mapToObj(orderIds::get).toList());
    }

    /** As {@link #claim}, and waits until the orders are stored. */
    Winners sell(int count) throws IOException, InterruptedException {
        Winners winners = claim(count);
        awaitHeld(count);
        return winners;
    }

    void awaitHeld(long units) throws InterruptedException {
        Waiting.until(
                "the orders of sale " + id + " were stored", () -> shop.stock().held() >= units);
    }

    /** Further buyers fetch their entries. Returns their purchases, which are not sent yet. */
    List<Request> purchases(int count) throws IOException, InterruptedException {
        Buyers entrants = buyers.others(id + "-entrant");
        entrants.growTo(count);
        return new Load(port(), id, entrants).purchases(count).all();
    }

    /** Fails unless the stock and the sale's audit both show these units right now, and the sale balances. */
    void check(long held, long sold) {
        Stock stock = shop.stock();
        SaleAudit audit = shop.audit(id);
        if (stock.held() != held
                || stock.sold() != sold
                || audit.held() != held
                || audit.sold() != sold
                || !audit.balanced()) {
            throw new Failure("sale %s should balance with %d units held and %d sold, but has %s and %s"
                    .formatted(id, held, sold, stock, audit));
        }
    }

    /** Fails unless exactly so many of the sale's orders have this status, and returns them. */
    List<JsonNode> requireOrders(String status, int count) {
        List<JsonNode> orders =
                sales.admin().list("/orders?limit=1000&saleId=" + id + "&status=" + status, order -> false);
        if (orders.size() != count) {
            throw new Failure("sale %s lists %d orders as %s, not %d".formatted(id, orders.size(), status, count));
        }
        return orders;
    }

    void end() {
        shop.endSale(id);
    }
}
