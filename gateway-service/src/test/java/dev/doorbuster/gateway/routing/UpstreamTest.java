package dev.doorbuster.gateway.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class UpstreamTest {
    private static final URI SICK = URI.create("http://sick");
    private static final URI WELL = URI.create("http://well");
    private final Upstream upstream = new Upstream("order", List.of(SICK, WELL));
    private final List<URI> tried = new ArrayList<>();

    @Test
    void aFrozenInstanceHoldsOneCallAndTheOtherTakesTheRest() {
        Disposable stuck = call(Mono.never()).subscribe();
        for (int i = 0; i < 20; i++) {
            assertThat(call(Mono.never()).block(Duration.ofSeconds(30))).isEqualTo("answer");
        }
        assertThat(tried).containsOnlyOnce(SICK);
        stuck.dispose();
    }

    @Test
    void aDeadInstanceFailsNoCallAndIsSoonLeftAlone() {
        for (int i = 0; i < 100; i++) {
            assertThat(call(Mono.error(new ConnectException())).block()).isEqualTo("answer");
        }
        assertThat(Collections.frequency(tried, SICK)).isBetween(4, 20);
    }

    @Test
    void aTimeoutIsNotRetried() {
        assertThatThrownBy(() -> call(Mono.error(new TimeoutException())).block())
                .hasCauseInstanceOf(TimeoutException.class);
        assertThat(tried).containsExactly(SICK);
    }

    private Mono<String> call(Mono<String> sickAnswer) {
        return upstream.call(instance -> {
            tried.add(instance);
            return instance.equals(SICK) ? sickAnswer : Mono.just("answer");
        });
    }
}
