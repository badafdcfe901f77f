package dev.doorbuster.common.ledger;

import java.util.Map;
import org.apache.ibatis.annotations.Mapper;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

@Configuration(proxyBeanMethods = false)
@MapperScan(basePackages = "dev.doorbuster", annotationClass = Mapper.class)
class LedgerConfiguration {

    /** Ids must compare in MySQL as they do in Redis, byte by byte and unpadded; the two servers name that differently. */
    @Bean
    FlywayConfigurationCustomizer exactCollation() {
        return flyway -> {
            String version = new JdbcTemplate(flyway.getDataSource()).queryForObject("SELECT VERSION()", String.class);
            boolean mariaDb = String.valueOf(version).contains("MariaDB");
            flyway.placeholders(Map.of("exact_collation", mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin"));
        };
    }
}
