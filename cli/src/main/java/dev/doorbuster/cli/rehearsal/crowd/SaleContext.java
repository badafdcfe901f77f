package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.time.Duration;

/** What all buyers share: the way to the gateway, the offer, the payment provider and the records of the sale. */
record SaleContext(
        Traffic traffic,
        int stock,
        long price,
        Duration paymentWindow,
        PaymentProvider provider,
        Journal journal,
        Stopwatch stopwatch) {}
