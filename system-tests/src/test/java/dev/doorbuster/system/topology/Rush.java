package dev.doorbuster.system.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.awaitility.core.ThrowingRunnable;

/** Buyers who keep coming until a sale is sold out, with a fault when a third of it has gone. */
final class Rush {
    static final int UNITS = 300;
    private static final int AT_A_TIME = 12;

    private Rush() {}

    static void on(Sale sale, List<URI> gateways, ThrowingRunnable fault) {
        AtomicBoolean struck = new AtomicBoolean();
        Crowd.atOnce(AT_A_TIME, lane -> {
            Answer answer;
            do {
                if (sale.promised().size() >= UNITS / 3 && !struck.getAndSet(true)) {
                    strike(sale, fault);
                }
                answer = Caller.buyer().at(gateways.get(lane % gateways.size())).asksFor(1, sale);
            } while (answer.status() == 202 && sale.promised().size() < 2 * UNITS);
            return answer.isRefused("SOLD_OUT");
        });
    }

    private static void strike(Sale sale, ThrowingRunnable fault) {
        try {
            fault.run();
        } catch (Throwable e) {
            throw new AssertionError("The fault was not injected", e);
        }
        assertThat(sale.promised()).as("winners when the fault came").hasSizeLessThan(UNITS);
    }
}
