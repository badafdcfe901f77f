package dev.doorbuster.system.harness;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.core.NestedExceptionUtils;

/**
 * One more instance of a service, inside the tests' JVM, on the test stack's servers. The stack's gateway does not know
 * it. A test that must kill a service, or read what it prints, uses an {@link ExtraProcess} instead.
 */
public final class ExtraInstance implements AutoCloseable {
    private final EmbeddedService service;

    private ExtraInstance(EmbeddedService service) {
        this.service = service;
    }

    /** The service with the stack's settings, as {@code change} leaves them. */
    public static ExtraInstance of(String service, Consumer<Map<String, String>> change) throws IOException {
        return new ExtraInstance(new EmbeddedService(service, settings(service, change)));
    }

    /** Another gateway in front of the stack's services. */
    public static ExtraInstance gateway(Consumer<Map<String, String>> change) throws IOException {
        return of("gateway", change);
    }

    /** Makes the service read the time from this clock. Call it before {@link #awaitReady}. */
    public ExtraInstance withClock(Clock clock) {
        service.useClock(clock);
        return this;
    }

    /** Makes the service read this file in place of one of its resources, such as {@code gate/claim.lua}. */
    public ExtraInstance withResource(String name, Path file) {
        service.replaceResource(name, file);
        return this;
    }

    /** Starts the service if it is not running yet, and returns where it answers. */
    public URI awaitReady() {
        service.start();
        return service.url();
    }

    /** Tries to start the service, which must fail, and returns the reason that it gives. */
    public String awaitFailure() {
        Throwable failure = catchThrowable(service::start);
        if (failure == null) {
            throw new AssertionError("The service has started");
        }
        return NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
    }

    @Override
    public void close() {
        service.stop();
    }

    /** What an extra instance is given: ports of its own, no warm-up, and for a gateway the stack's first instances. */
    static Map<String, String> settings(String service, Consumer<Map<String, String>> change) {
        Map<String, String> settings = new HashMap<>(TestStack.settings());
        settings.putAll(FreePorts.forAService());
        settings.put("DOORBUSTER_WARM_UP_SECONDS", "0");
        if (service.equals("gateway")) {
            for (String backend : List.of("seckill", "order", "inventory", "cart")) {
                settings.put(
                        "DOORBUSTER_" + backend.toUpperCase(Locale.ROOT) + "_URLS",
                        TestStack.instance(backend, 0).toString());
            }
        }
        change.accept(settings);
        return settings;
    }

    public static int freePort() {
        return FreePorts.next();
    }
}
