package dev.doorbuster.cart.editing;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.IfMatch;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.Once;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Sku;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.time.Clock;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** What a shopper can do to a cart. An edit that loses a race is checked again against the newer cart. */
@Component
record EditCart(Carts carts, Catalogue catalogue, Clock clock) {
    record Addition(
            @NotNull @Pattern(regexp = Sku.SYNTAX, message = Sku.RULE)
            String sku,

            @NotNull @Min(1) @Max(Item.MAX_QUANTITY) Integer quantity) {}

    record Change(
            @Min(1) @Max(Item.MAX_QUANTITY) @Nullable Integer quantity,
            @Nullable Boolean selected) {}

    Cart add(Caller shopper, Addition addition, IdempotencyKey key, IfMatch ifMatch) {
        Supplier<Listing> listing = lazyListing(addition.sku());
        return edit(shopper, Once.of("add " + key.value(), addition), ifMatch, cart -> {
            Cart more = cart.plus(
                    new Item(addition.sku(), addition.quantity(), true, Math.max(cart.version() + 1, clock.millis())));
            listing.get().requireUnits(more.quantityOf(addition.sku()));
            return more;
        });
    }

    Cart change(Caller shopper, String sku, Change change, IfMatch ifMatch) {
        if (change.quantity() == null && change.selected() == null) {
            throw Problem.invalid("quantity or selected is required").raise();
        }
        Supplier<Listing> listing = lazyListing(sku);
        return edit(shopper, null, ifMatch, cart -> {
            Item old = cart.item(sku)
                    .orElseThrow(() -> Problem.notFound("line in the cart").raise());
            int quantity = Objects.requireNonNullElse(change.quantity(), old.quantity());
            if (quantity > old.quantity()) {
                listing.get().requireUnits(quantity);
            }
            return cart.with(new Item(
                    sku, quantity, Objects.requireNonNullElse(change.selected(), old.selected()), old.addedMs()));
        });
    }

    Cart apply(Caller shopper, IfMatch ifMatch, UnaryOperator<Cart> edit) {
        return edit(shopper, null, ifMatch, edit);
    }

    private Cart edit(Caller shopper, @Nullable Once once, IfMatch ifMatch, UnaryOperator<Cart> edit) {
        return carts.change(Owner.of(shopper), once, cart -> {
            if (cart.mergingInto() != null) {
                throw Problem.conflict(
                                "MERGING",
                                "This cart is being merged into an account's. Repeat the merge if it failed.")
                        .raise();
            }
            ifMatch.check(cart);
            return edit.apply(cart);
        });
    }

    /** Looks the product up at most once, however often the edit is tried. A repeated request never needs it. */
    private Supplier<Listing> lazyListing(String sku) {
        return SingletonSupplier.of(() -> catalogue.forAdding(sku))::obtain;
    }
}
