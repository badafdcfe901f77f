package dev.doorbuster.cart.cart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CartTest {
    @Test
    void aMergeThatTrimsLeavesOutTheGuestsLastLinesAndCoupons() {
        Cart account = cart("A", Cart.MAX_LINES - 1, Cart.MAX_COUPONS - 1);
        Cart guest = cart("G", 2, 2).plus(new Item("A0", 5, true, 1000));

        Cart merged = account.plusWhatFits(guest);

        assertThat(merged.quantityOf("A0")).isEqualTo(6);
        assertThat(merged.skus()).containsAll(account.skus()).contains("G0");
        assertThat(Trimmed.of(account, guest, merged))
                .isEqualTo(new Trimmed(List.of(new Trimmed.TrimmedLine("G1", 1, 0)), List.of("G1")));
    }

    @Test
    void aMergeThatFitsTrimsNothing() {
        Cart account = cart("A", 2, 1);
        Cart guest = cart("A", 3, 2);

        assertThat(account.plusWhatFits(guest)).isEqualTo(account.plus(guest));
        assertThat(Trimmed.of(account, guest, account.plus(guest))).isNull();
    }

    private static Cart cart(String prefix, int lines, int coupons) {
        return new Cart(
                prefix,
                1,
                0,
                IntStream.range(0, lines)
                        .mapToObj(n -> new Item(prefix + n, 1, true, n))
                        .toList(),
                IntStream.range(0, coupons).mapToObj(n -> prefix + n).toList(),
                null);
    }
}
