package dev.doorbuster.order;

import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.runtime.Launch;
import dev.doorbuster.common.runtime.Secret;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

@SpringBootApplication(scanBasePackages = {"dev.doorbuster.order", "dev.doorbuster.common"})
@ConfigurationPropertiesScan
@Import(RunningSales.class)
public class OrderApplication {
    private static final String WEBHOOK_RECIPE = "echo whsec_$(openssl rand -base64 32)";

    public static void main(String[] args) {
        Launch.run(
                OrderApplication.class,
                "order",
                List.of("DOORBUSTER_REDIS_URL", "DOORBUSTER_MYSQL_URL"),
                args,
                new Secret("DOORBUSTER_WEBHOOK_SECRET", WEBHOOK_RECIPE, true),
                new Secret("DOORBUSTER_EVENTS_SECRET", WEBHOOK_RECIPE, false));
    }
}
