package dev.doorbuster.system.sale;

import dev.doorbuster.seckill.SeckillApplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;

/** The seckill service with a clock that stands at the time in the file that {@code -Dclock.file} names. */
public final class ClockedSeckill {
    private ClockedSeckill() {}

    public static void main(String[] args) {
        InstantSource file = ClockedSeckill::readTime;
        ApplicationContextInitializer<GenericApplicationContext> useFile = context -> context.registerBean(
                "fileClock", Clock.class, () -> file.withZone(ZoneId.systemDefault()), bean -> bean.setPrimary(true));
        new SpringApplicationBuilder(SeckillApplication.class)
                .properties("spring.config.name=seckill")
                .initializers(useFile)
                .run(args);
    }

    private static Instant readTime() {
        try {
            return Instant.parse(Files.readString(Path.of(System.getProperty("clock.file"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
