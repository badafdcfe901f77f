package dev.doorbuster.cart.promotion;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.catalogue.LookUps;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Looks up the single-use codes that carts have. They stay in MySQL, and are no part of an instance's copy of the
 * promotions. A cart without such a code causes no query.
 */
@Component
public class SingleUseCodes {
    private static final int MAX_REMEMBERED = 10_000;

    /** Serves to show carts while MySQL does not answer. */
    private final Cache<String, Coupons.SingleUse> lastSeen = Caffeine.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .executor(Runnable::run)
            .build();

    private final CodeTable table;
    private final LookUps lookUps;

    SingleUseCodes(CodeTable table, LookUps lookUps) {
        this.table = table;
        this.lookUps = lookUps;
    }

    /** From MySQL, or as last seen if MySQL does not answer. A price that follows from this must never be charged. */
    public Coupons forDisplay(List<String> codesOfCart, Rules rules) {
        List<String> wanted = generatedAmong(codesOfCart, rules);
        return coupons(
                codesOfCart,
                wanted.isEmpty()
                        ? Map.of()
                        : lookUps.attempt(() -> read(wanted)).orElseGet(() -> lastSeen.getAllPresent(wanted)));
    }

    /** From MySQL, with one query for all the carts. The result has each cart's coupons under its owner. */
    public Map<String, Coupons> forCharging(List<Cart> carts, Rules rules) {
        List<String> wanted = generatedAmong(
                carts.stream().flatMap(cart -> cart.coupons().stream()).toList(), rules);
        Map<String, Coupons.SingleUse> found = wanted.isEmpty() ? Map.of() : read(wanted);
        return carts.stream().collect(Collectors.toMap(Cart::owner, cart -> coupons(cart.coupons(), found)));
    }

    /** The code that a shopper has typed. Raises a 404 if there is none, and a 503 if MySQL cannot say. */
    public Coupons.SingleUse require(String typed, Rules rules) {
        return CodeFormat.parse(typed)
                .map(code -> lookUps.attempt(() -> read(List.of(code)))
                        .orElseThrow(() -> Problem.unavailable("A data store").raise())
                        .get(code))
                .filter(rules::honours)
                .orElseThrow(() -> Problem.notFound("coupon").raise());
    }

    private static List<String> generatedAmong(List<String> codes, Rules rules) {
        return codes.stream()
                .filter(code -> !rules.knows(code) && CodeFormat.parse(code).isPresent())
                .toList();
    }

    private Map<String, Coupons.SingleUse> read(List<String> codes) {
        Map<String, Coupons.SingleUse> found =
                table.find(codes).stream().collect(Collectors.toMap(Coupons.SingleUse::code, code -> code));
        lastSeen.putAll(found);
        return found;
    }

    private static Coupons coupons(List<String> codes, Map<String, Coupons.SingleUse> found) {
        return new Coupons(
                Set.copyOf(codes),
                codes.stream().map(found::get).filter(Objects::nonNull).toList());
    }
}
