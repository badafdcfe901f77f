package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.LoadGenerator.Plan;
import dev.doorbuster.cli.host.Failure;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Loads on carts. No shopper has two requests under way, so each cart's content is known. */
final class Shopping {
    private static final double SHARE_OF_EDITS = 0.2;

    private final int port;
    private final Buyers buyers;
    private final Map<Connection, Shopper> underWay = new HashMap<>();
    private final Random random = new Random(1);

    Shopping(int port, Buyers buyers) {
        this.port = port;
        this.buyers = buyers;
    }

    void fill(List<Shopper> shoppers, int lines) throws IOException, InterruptedException {
        run(
                new Plan(shoppers.size(), LoadGenerator.CONNECTIONS),
                shoppers::get,
                Shopper::planAdd,
                shopper -> shopper.lines.size() < lines);
    }

    /** Reads and edits by shoppers picked at random, who must outnumber the connections. */
    Answers mix(List<Shopper> shoppers, int lines, int requests) throws IOException, InterruptedException {
        Consumer<Shopper> readOrEdit = shopper -> {
            if (random.nextDouble() < SHARE_OF_EDITS) {
                shopper.planAnyEdit(lines);
            }
        };
        return run(
                new Plan(requests, LoadGenerator.CONNECTIONS),
                visit -> anyIdle(shoppers),
                readOrEdit,
                shopper -> false);
    }

    /** One at a time, so that no request waits for a core while it is priced. */
    Answers changeQuantities(Shopper shopper, int requests) throws IOException, InterruptedException {
        return run(new Plan(requests, 1), visit -> shopper, Shopper::planQuantity, any -> false);
    }

    private Shopper anyIdle(List<Shopper> shoppers) {
        Shopper shopper = shoppers.get(random.nextInt(shoppers.size()));
        return underWay.containsValue(shopper) ? anyIdle(shoppers) : shopper;
    }

    private Answers run(Plan plan, IntFunction<Shopper> who, Consumer<Shopper> decide, Predicate<Shopper> stays)
            throws IOException, InterruptedException {
        return LoadGenerator.of(port, plan, new VisitScript() {
            @Override
            public void begin(Connection connection, long dueNanos) throws IOException {
                send(who.apply(connection.visit), connection, dueNanos);
            }

            @Override
            public boolean proceed(Connection connection, int status, long nowNanos) throws IOException {
                Shopper shopper = Objects.requireNonNull(underWay.remove(connection));
                if (status == 429 || status == 503) {
                    return false;
                }
                if (status != 200) {
                    throw new Failure("a cart call got an unexpected answer: " + connection.answer());
                }
                shopper.confirm();
                if (!stays.test(shopper)) {
                    return false;
                }
                send(shopper, connection, nowNanos);
                return true;
            }

            private void send(Shopper shopper, Connection connection, long dueNanos) throws IOException {
                if (!shopper.inDoubt()) {
                    decide.accept(shopper);
                }
                underWay.put(connection, shopper);
                connection.send(shopper.nextRequest().from(buyers.headersOf(shopper.number)), dueNanos);
            }
        });
    }
}
