package dev.doorbuster.cart.catalogue;

import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.problem.Problem;
import org.jspecify.annotations.Nullable;

/** What a cart needs to know of a product. */
public record Basics(
        String sku,
        String title,
        long price,
        @Nullable String imageUrl,
        @Nullable String category,
        boolean forSale) {
    static Basics of(Product product) {
        return new Basics(
                product.sku(),
                product.title(),
                product.price(),
                product.imageUrl(),
                product.category(),
                product.active() && !product.saleOnly());
    }

    public Line line(int quantity) {
        return new Line(sku, category, quantity, price);
    }

    public void requireForSale() {
        if (!forSale) {
            throw Problem.conflict("NOT_FOR_SALE", sku + " cannot be bought through the cart.")
                    .raise();
        }
    }
}
