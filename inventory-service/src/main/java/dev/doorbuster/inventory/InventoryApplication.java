package dev.doorbuster.inventory;

import com.baomidou.mybatisplus.annotation.DbType;
import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
import com.baomidou.mybatisplus.extension.plugins.inner.PaginationInnerInterceptor;
import dev.doorbuster.common.runtime.Launch;
import java.util.List;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication(scanBasePackages = {"dev.doorbuster.inventory", "dev.doorbuster.common"})
public class InventoryApplication {
    public static void main(String[] args) {
        Launch.run(
                InventoryApplication.class, "inventory", List.of("DOORBUSTER_REDIS_URL", "DOORBUSTER_MYSQL_URL"), args);
    }

    @Bean
    MybatisPlusInterceptor pagination() {
        MybatisPlusInterceptor interceptor = new MybatisPlusInterceptor();
        interceptor.addInnerInterceptor(new PaginationInnerInterceptor(DbType.MYSQL));
        return interceptor;
    }
}
