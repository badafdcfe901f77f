package dev.doorbuster.common.runtime;

import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;

public final class Launch {
    private Launch() {}

    /** Starts a service from {@code <name>.yaml}; a missing variable stops it by name, before anything connects. */
    public static void run(Class<?> application, String name, List<String> requiredVariables, String[] args) {
        SpringApplication service = new SpringApplication(application);
        service.setDefaultProperties(Map.of("spring.config.name", name));
        service.addInitializers(
                context -> context.getEnvironment().setRequiredProperties(requiredVariables.toArray(String[]::new)));
        service.run(args);
    }
}
