package dev.doorbuster.inventory;

import dev.doorbuster.common.runtime.Launch;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication(scanBasePackages = {"dev.doorbuster.inventory", "dev.doorbuster.common"})
public class InventoryApplication {
    public static void main(String[] args) {
        Launch.run(
                InventoryApplication.class, "inventory", List.of("DOORBUSTER_REDIS_URL", "DOORBUSTER_MYSQL_URL"), args);
    }
}
