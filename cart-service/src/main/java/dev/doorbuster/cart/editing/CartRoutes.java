package dev.doorbuster.cart.editing;

import dev.doorbuster.cart.cart.IfMatch;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.Sku;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Access.CART)
record CartRoutes(Carts carts, EditCart edit, EditCoupons coupons, ShowCart show) {
    @GetMapping
    CartView read(Caller shopper) {
        return show.of(shopper, carts.read(Owner.of(shopper)));
    }

    /** A request without a key gets a random one, because even a single Redis command can run twice. */
    @PostMapping("/items")
    CartView add(Caller shopper, @Valid @RequestBody EditCart.Addition addition, HttpServletRequest request) {
        String key = Objects.requireNonNullElseGet(request.getHeader(IdempotencyKey.HEADER), () -> Ids.random(""));
        return show.of(shopper, edit.add(shopper, addition, IdempotencyKey.fromHeader(key), ifMatch(request)));
    }

    @PatchMapping("/items/{sku}")
    CartView change(
            Caller shopper,
            @PathVariable String sku,
            @Valid @RequestBody EditCart.Change change,
            HttpServletRequest request) {
        return show.of(shopper, edit.change(shopper, sku, change, ifMatch(request)));
    }

    @DeleteMapping("/items/{sku}")
    CartView remove(Caller shopper, @PathVariable String sku, HttpServletRequest request) {
        Sku.require(sku);
        return show.of(shopper, edit.apply(shopper, ifMatch(request), cart -> cart.without(sku)));
    }

    @PutMapping("/coupons/{code}")
    CartView addCoupon(Caller shopper, @PathVariable("code") String typed, HttpServletRequest request) {
        return show.of(shopper, coupons.enter(shopper, typed, ifMatch(request)));
    }

    @DeleteMapping("/coupons/{code}")
    CartView removeCoupon(Caller shopper, @PathVariable("code") String typed, HttpServletRequest request) {
        return show.of(shopper, coupons.remove(shopper, typed, ifMatch(request)));
    }

    private static IfMatch ifMatch(HttpServletRequest request) {
        return IfMatch.fromHeader(request.getHeader(HttpHeaders.IF_MATCH));
    }
}
