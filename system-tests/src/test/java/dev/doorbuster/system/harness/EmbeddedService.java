package dev.doorbuster.system.harness;

import dev.doorbuster.cart.CartApplication;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.gateway.GatewayApplication;
import dev.doorbuster.inventory.InventoryApplication;
import dev.doorbuster.order.OrderApplication;
import dev.doorbuster.seckill.SeckillApplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringApplicationRunListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.http.client.ReactorResourceFactory;

/** One instance of a service inside the tests' JVM. It starts through its own {@code main}, and listens on real ports. */
final class EmbeddedService {
    private static final Map<String, Consumer<String[]>> MAINS = Map.of(
            "gateway", GatewayApplication::main,
            "seckill", SeckillApplication::main,
            "order", OrderApplication::main,
            "inventory", InventoryApplication::main,
            "cart", CartApplication::main);

    private final String name;
    private final Map<String, String> variables;
    private final Map<String, Path> replacedResources = new HashMap<>();
    private Clock clock;
    private volatile ConfigurableApplicationContext context;

    /** The service sees {@code variables} as its whole environment. */
    EmbeddedService(String name, Map<String, String> variables) {
        this.name = name;
        this.variables = new HashMap<>(variables);
    }

    /** Changes a variable for the next start; null removes it. */
    void set(String variable, String value) {
        variables.compute(variable, (key, old) -> value);
    }

    void useClock(Clock clock) {
        this.clock = clock;
    }

    void replaceResource(String resource, Path file) {
        replacedResources.put(resource, file);
    }

    /** Returns when the service is ready. Does nothing if it is running. */
    synchronized void start() {
        if (isRunning()) {
            return;
        }
        Thread thread = Thread.currentThread();
        ClassLoader testsLoader = thread.getContextClassLoader();
        try {
            thread.setContextClassLoader(new ServiceClassPath(name, replacedResources));
            SpringApplication.withHook(this::adapt, () -> MAINS.get(name).accept(new String[0]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            thread.setContextClassLoader(testsLoader);
        }
    }

    /** Stops the service in the orderly way, as SIGTERM would. */
    synchronized void stop() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + variables.get("DOORBUSTER_PORT"));
    }

    Child child() {
        int managementPort = Integer.parseInt(variables.get("DOORBUSTER_MANAGEMENT_PORT"));
        return new Child(name, ProcessHandle.current().pid(), url().getPort(), managementPort, isRunning());
    }

    private boolean isRunning() {
        return context != null && context.isActive();
    }

    private SpringApplicationRunListener adapt(SpringApplication application) {
        StandardEnvironment environment = new StandardEnvironment();
        String source = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        // Under the usual name, the management server's own context would take the JVM's variables for these.
        environment
                .getPropertySources()
                .replace(source, new SystemEnvironmentPropertySource("test-" + source, new HashMap<>(variables)));
        application.setEnvironment(environment);
        application.setResourceLoader(
                new DefaultResourceLoader(Thread.currentThread().getContextClassLoader()));
        application.setRegisterShutdownHook(false);
        return new SpringApplicationRunListener() {
            @Override
            public void contextPrepared(ConfigurableApplicationContext prepared) {
                context = prepared;
                addBeans((GenericApplicationContext) prepared);
            }
        };
    }

    private void addBeans(GenericApplicationContext beans) {
        if (clock != null) {
            beans.registerBean("testClock", Clock.class, () -> clock, bean -> bean.setPrimary(true));
        }
        if (name.equals("gateway")) {
            // By default, a gateway that stops would also stop the event loops of every other gateway in this JVM.
            beans.registerBean(ReactorResourceFactory.class, () -> {
                ReactorResourceFactory ownLoops = new ReactorResourceFactory();
                ownLoops.setUseGlobalResources(false);
                ownLoops.setShutdownQuietPeriod(Duration.ZERO);
                return ownLoops;
            });
        }
    }
}
