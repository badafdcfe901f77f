package dev.doorbuster.system.harness;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Stack;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The services as {@code up} runs them: one gateway process, and two processes of each other service. */
final class PackagedServices implements Services {
    private final Stack stack;
    private final OptionalInt port;
    private URI gateway;
    private Map<String, String> settings;

    PackagedServices(Stack stack, OptionalInt port) {
        this.stack = stack;
        this.port = port;
    }

    @Override
    public void start() {
        up(Optional.empty());
    }

    @Override
    public void useRabbitmq(boolean wanted) {
        up(Optional.of(wanted));
    }

    private void up(Optional<Boolean> rabbitmq) {
        gateway = stack.up(port, OptionalInt.of(2), rabbitmq);
        settings = stack.serviceEnvironment();
    }

    @Override
    public URI gateway() {
        return gateway;
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public List<Child> instances(String service) {
        return stack.status().processes(service);
    }

    @Override
    public void stop(String service, int replica) {
        ProcessHandle.of(instances(service).get(replica).pid()).orElseThrow().destroy();
    }

    @Override
    public void stopAll() {
        stack.down();
    }
}
