package dev.doorbuster.gateway.warmup;

import com.nimbusds.jose.JOSEException;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.warmup.Exercise;
import dev.doorbuster.common.warmup.OwnPort;
import dev.doorbuster.common.warmup.ScratchBuyers;
import dev.doorbuster.common.warmup.ScratchGate;
import dev.doorbuster.common.warmup.ScratchSales;
import dev.doorbuster.gateway.rush.Rush;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs a small scratch sale through this gateway's own port: too early, open and sold out, with polls and a few 429s.
 */
@Component
record WarmUpSale(ScratchSales sales, ScratchBuyers buyers, Rush rush) implements Exercise {
    private static final int CONNECTIONS = 16;
    private static final int UNITS = 600;
    private static final int BUYERS = 1200;
    private static final int TRIES_OF_A_LOSER = 6;
    private static final Duration WAIT_FOR_SECKILL = Duration.ofSeconds(30);

    @Override
    public int rounds() {
        return 24;
    }

    /** The services of a stack start together. Without the seckill service there is no path to warm up. */
    @Override
    public void prepare() throws Exception {
        long deadline = System.nanoTime() + WAIT_FOR_SECKILL.toNanos();
        try (ScratchGate gate = open(-1000, 1);
                OwnPort port = sales.connect(0)) {
            while (port.send("POST", entry(gate), headers(gate, 0), "").status() != 200) {
                if (System.nanoTime() - deadline > 0) {
                    throw new TimeoutException("The seckill service gave no entry within " + WAIT_FOR_SECKILL);
                }
                Thread.sleep(250);
            }
        }
    }

    @Override
    public void round() throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        try (ScratchGate gate = open(20, UNITS)) {
            AtomicInteger next = new AtomicInteger();
            List<Callable<Integer>> connections = IntStream.range(0, CONNECTIONS)
                    .<Callable<Integer>>mapToObj(number -> () -> shop(gate, number, next))
                    .toList();
            for (Future<Integer> connection : threads.invokeAll(connections)) {
                connection.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private ScratchGate open(long startsInMs, int units) {
        ScratchGate gate = sales.open(startsInMs, units);
        rush.openUncounted(gate.saleId());
        return gate;
    }

    private int shop(ScratchGate gate, int connection, AtomicInteger next) throws IOException, JOSEException {
        try (OwnPort port = sales.connect(connection)) {
            for (int buyer = next.getAndIncrement(); buyer < BUYERS; buyer = next.getAndIncrement()) {
                buy(port, gate, buyer);
            }
            return connection;
        }
    }

    private void buy(OwnPort port, ScratchGate gate, int buyer) throws IOException, JOSEException {
        String headers = headers(gate, buyer);
        OwnPort.Reply entered = port.send("POST", entry(gate), headers, "");
        if (entered.status() != 200) {
            for (int again = 1; again < TRIES_OF_A_LOSER; again++) {
                port.send("POST", entry(gate), headers, "");
            }
            return;
        }
        String url =
                JsonMapper.shared().readTree(entered.body()).path("purchaseUrl").asString();
        String keyed = headers + "Idempotency-Key: warm-up\r\n";
        OwnPort.Reply bought = port.send("POST", url, keyed, "{\"quantity\":1}");
        if (bought.status() == 202 && buyer % 8 == 0) {
            String orderId =
                    JsonMapper.shared().readTree(bought.body()).path("orderId").asString();
            port.send("GET", "/api/v1/orders/" + orderId, headers, "");
            if (buyer % 80 == 0) {
                // No scratch order is ever stored,
                // so this is refused after it has taken a batch and the ordinary route.
                port.send("POST", "/api/v1/orders/" + orderId + "/payments", keyed, "{}");
            }
        }
        for (int clicks = buyer % 200 == 0 ? 12 : 0; clicks > 0; clicks--) {
            port.send("POST", url, keyed, "{\"quantity\":1}");
        }
    }

    private static String entry(ScratchGate gate) {
        return Access.SALE + gate.saleId() + "/entry";
    }

    /** The address counts only where loopback is a trusted proxy. Its range is reserved for benchmarks. */
    private String headers(ScratchGate gate, int buyer) throws JOSEException {
        return "Authorization: " + buyers.authorization(gate, buyer) + "\r\nX-Forwarded-For: 198.19."
                + (248 + buyer / 256) + "." + buyer % 256 + "\r\n";
    }
}
