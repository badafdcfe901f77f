package dev.doorbuster.cart.pricing;

import java.util.List;
import java.util.Set;

/**
 * What a shopper has entered.
 *
 * @param codes all of the cart's codes; those that no promotion has are ignored
 * @param singleUse what is known of the generated ones among them
 */
public record Coupons(Set<String> codes, List<SingleUse> singleUse) {
    public record SingleUse(String code, String promotionId, boolean used) {}

    public static Coupons ordinary(Set<String> codes) {
        return new Coupons(codes, List.of());
    }
}
