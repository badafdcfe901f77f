package dev.doorbuster.system.harness;

import dev.doorbuster.cli.stack.Child;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** The five services of a test stack, which run either inside the tests' JVM or as the processes that {@code up} starts. */
interface Services {
    /** Starts every server and service that is not running, and returns when all are ready. */
    void start();

    /** Adds a broker or takes it away, and restarts the cart and order services to match. */
    void useRabbitmq(boolean wanted);

    URI gateway();

    /** The variables that every service gets. */
    Map<String, String> settings();

    List<Child> instances(String service);

    /** Asks one instance to stop, as a deployment would. It may still be stopping when this returns. */
    void stop(String service, int replica);

    void stopAll();
}
