package dev.doorbuster.order;

import dev.doorbuster.common.runtime.Launch;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication(scanBasePackages = {"dev.doorbuster.order", "dev.doorbuster.common"})
@ConfigurationPropertiesScan
public class OrderApplication {
    public static void main(String[] args) {
        Launch.run(OrderApplication.class, "order", List.of("DOORBUSTER_REDIS_URL", "DOORBUSTER_MYSQL_URL"), args);
    }
}
