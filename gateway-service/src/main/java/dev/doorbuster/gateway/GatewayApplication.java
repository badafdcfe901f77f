package dev.doorbuster.gateway;

import dev.doorbuster.common.runtime.Launch;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication(
        scanBasePackages = {
            "dev.doorbuster.gateway",
            "dev.doorbuster.common.runtime",
            "dev.doorbuster.common.identity",
            "dev.doorbuster.common.warmup"
        })
@ConfigurationPropertiesScan
public class GatewayApplication {
    public static void main(String[] args) {

        // By default the event loops also accept connections, a few in each round. Once thousands of buyers make those
        // rounds long, a buyer who connects would wait for seconds.
        System.getProperties().putIfAbsent("reactor.netty.ioSelectCount", "1");
        Launch.run(GatewayApplication.class, "gateway", List.of("DOORBUSTER_REDIS_URL"), args);
    }
}
