package dev.doorbuster.common.warmup;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Warms the service up before it reports ready, and again when the seckill service announces a sale's start. */
@Component
@EnableConfigurationProperties(WarmUpSettings.class)
public class WarmUp implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
    private static final String ANNOUNCEMENT = "doorbuster:warm-up";
    /** No warm-up is announced this close to any sale's start, before or after: it would compete with the rush. */
    private static final Duration MIN_DISTANCE_FROM_A_START = Duration.ofSeconds(10);

    private static final Duration LONGEST_BEFORE_A_SALE = Duration.ofSeconds(3);
    /** Sales that start within this of each other share one warm-up. */
    private static final Duration ANNOUNCEMENT_LIFE = Duration.ofSeconds(45);

    private final List<Exercise> exercises;
    private final Duration limit;
    private final StringRedisTemplate redis;
    private volatile boolean started;
    private @Nullable String lastAnnounced;

    WarmUp(List<Exercise> exercises, WarmUpSettings settings, StringRedisTemplate redis) {
        this.exercises = settings.warmUpSeconds() == 0 ? List.of() : exercises;
        this.limit = Duration.ofSeconds(settings.warmUpSeconds());
        this.redis = redis;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        exercise("start", limit, true);
        started = true;
    }

    /** Has every instance of every service warm up for a sale, unless the nearest start of any sale is too near. */
    public void announce(String saleId, Duration nearestStart) {
        if (nearestStart.compareTo(MIN_DISTANCE_FROM_A_START) >= 0) {
            redis.opsForValue().setIfAbsent(ANNOUNCEMENT, saleId, ANNOUNCEMENT_LIFE);
        }
    }

    @Scheduled(fixedDelay = 1000)
    void warmUpIfAnnounced() {
        if (exercises.isEmpty()) {
            return;
        }
        String saleId = redis.opsForValue().get(ANNOUNCEMENT);
        // One that is first seen during the warm-up at start needs no second.
        if (started && saleId != null && !saleId.equals(lastAnnounced)) {
            exercise("sale " + saleId, Collections.min(List.of(limit, LONGEST_BEFORE_A_SALE)), false);
        }
        lastAnnounced = saleId;
    }

    /** A cold service is better than none, so a failure is only logged. */
    private void exercise(String occasion, Duration within, boolean atStart) {
        for (Exercise exercise : exercises) {
            try {
                if (atStart) {
                    exercise.prepare();
                }
                int wanted = atStart ? exercise.rounds() : exercise.rounds() / 4;
                long startNanos = System.nanoTime();
                int rounds = 0;
                while (rounds < wanted && System.nanoTime() - startNanos < within.toNanos()) {
                    exercise.round();
                    rounds++;
                }
                log.info(
                        "Warmed up for {}: {} rounds in {} ms",
                        occasion,
                        rounds,
                        (System.nanoTime() - startNanos) / 1_000_000);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (Exception e) {
                log.warn("Could not warm up for {}", occasion, e);
            }
        }
    }
}
