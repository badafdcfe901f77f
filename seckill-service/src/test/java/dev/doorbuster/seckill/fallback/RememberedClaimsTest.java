package dev.doorbuster.seckill.fallback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.ledger.Claim;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class RememberedClaimsTest {
    private static final int LIMIT = 250_000;

    private final RememberedClaims remembered = new RememberedClaims(new SimpleMeterRegistry());
    private final Claim first = new Claim("z", "ann", "shoe", 1, 1);
    private final Claim second = new Claim("a", "bob", "shoe", 1, 2);

    @Test
    void claimsAreKeptOnceEachAndOldestFirstUntilTheyAreForgotten() {
        remember(List.of(first, second, first));

        assertThat(remembered.oldest("sale", 9)).containsExactly(first, second);
        remembered.forget("sale", List.of(first, second, first));
        assertThat(remembered.anyOf("sale")).isFalse();
        assertThat(remembered.reserve(LIMIT)).isTrue();
        assertThat(remembered.reserve(1)).isFalse();
    }

    @Test
    void onlyGrantedClaimsKeepTheirRoomAndARefusedReservationTakesNone() {
        remember(List.of(first, first));

        assertThat(remembered.reserve(LIMIT)).isFalse();
        assertThat(remembered.reserve(LIMIT - 1)).isTrue();
    }

    private void remember(List<Claim> granted) {
        assertThat(remembered.reserve(10)).isTrue();
        remembered.fill(10, "sale", granted);
    }
}
