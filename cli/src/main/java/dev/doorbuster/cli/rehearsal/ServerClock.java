package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;

/** The gateway's time, as a storefront's countdown would learn it. */
final class ServerClock {

    private static final int SAMPLES = 5;
    private static final Call TIME = Call.get(Step.ADMIN, "/api/v1/time");

    private ServerClock() {}

    /** An answer is already old when it arrives. So this clock is a little behind the gateway's, and never ahead. */
    static Clock of(Traffic traffic, URI url) {
        long offsetMillis = Long.MIN_VALUE;
        for (int i = 0; i < SAMPLES; i++) {
            Reply reply = traffic.sendOnce(TIME);
            long arrived = System.currentTimeMillis();
            if (reply.status() == 0) {
                throw new Failure("cannot reach " + url + ": " + reply.describe());
            }
            if (!reply.ok() || !reply.body().path("epochMillis").isIntegralNumber()) {
                throw new Failure(url + " does not answer as a Doorbuster gateway: GET " + TIME.path() + " gave "
                        + reply.describe() + " and no epochMillis");
            }
            offsetMillis =
                    Math.max(offsetMillis, reply.body().path("epochMillis").asLong() - arrived);
        }
        return Clock.offset(Clock.systemUTC(), Duration.ofMillis(offsetMillis));
    }
}
