package dev.doorbuster.cart.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchSizeTest {
    @ParameterizedTest
    @CsvSource({"25, 200, false", "26, 200, true", "6, 1000, false", "6, 1001, true"})
    void aBatchOfFullCartsIsLimitedInLinesAndInProducts(int carts, int products, boolean tooLarge) {
        List<Cart> batch = IntStream.range(0, carts)
                .mapToObj(number -> fullCart(number, products))
                .toList();

        assertThat(Checkout.areTooLargeTogether(batch)).isEqualTo(tooLarge);
    }

    private static Cart fullCart(int number, int products) {
        List<Item> lines = IntStream.range(number * Cart.MAX_LINES, (number + 1) * Cart.MAX_LINES)
                .mapToObj(line -> new Item("sku" + line % products, 1, true, 0))
                .toList();
        return new Cart("buyer" + number, 0, 0, lines, List.of(), null);
    }
}
