package dev.doorbuster.order.order;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.shipping.Address;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.common.shipping.ShippingRates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Works out what a stored order would pay for shipping to another address, at today's rates. */
@Component
class ShippingFees {
    private final ShippingProfiles profiles;
    /** Only the profile's name is kept. It cannot go out of date, since a sale that has orders can no longer be edited. */
    private final LoadingCache<String, List<String>> profilesBySale;

    ShippingFees(ShippingProfiles profiles, SaleTable sales) {
        this.profiles = profiles;
        this.profilesBySale = Caffeine.newBuilder()
                .maximumSize(10_000)
                .expireAfterAccess(Duration.ofHours(1))
                .build(saleId ->
                        Stream.ofNullable(sales.get(saleId).shippingProfile()).toList());
    }

    /** The order's columns that follow its address. {@code asBought} says how much a promotion has waived. */
    record Charge(long fee, @Nullable String asBought) {
        static Charge of(Order order) {
            return new Charge(order.shippingFee(), order.asBought());
        }
    }

    /** Empty if the order's fee is the same for every address. */
    List<String> profilesOf(Order order) {
        if (!order.fromCart()) {
            return profilesBySale.get(order.saleId());
        }
        AsBought bought = order.bought();
        return bought == null ? List.of() : bought.shippingProfiles();
    }

    /** This takes one query, or none if none of the orders has a profile. */
    ShippingRates ratesFor(List<Order> orders) {
        return profiles.ratesOf(
                orders.stream().flatMap(order -> profilesOf(order).stream()).toList());
    }

    /** Within a country the order keeps its charge, so that mending a typo does not bring in a rate that has risen. */
    Charge chargeFor(Order order, Address address, ShippingRates rates) {
        List<ShippingRates.Line> lines = profilesOf(order).stream()
                .map(profile -> new ShippingRates.Line(null, profile))
                .toList();
        String before = order.shippingAddress();
        if (lines.isEmpty() || (before != null && Address.fromJson(before).inSameCountryAs(address))) {
            return Charge.of(order);
        }
        return afterPromotions(
                order, rates.feeFor(lines, address.country(), goodsTotal(order)).amount());
    }

    static long goodsTotal(Order order) {
        return order.total() - order.shippingFee();
    }

    private static Charge afterPromotions(Order order, long fee) {
        AsBought bought = order.bought();
        if (bought == null) {
            return new Charge(fee, null);
        }
        long left = fee;
        List<AsBought.Promotion> promotions = new ArrayList<>();
        for (AsBought.Promotion promotion : bought.promotions()) {
            if (promotion.freeShipping()) {
                promotions.add(new AsBought.Promotion(promotion.id(), promotion.name(), promotion.code(), left, true));
                left = 0;
            } else {
                promotions.add(promotion);
            }
        }
        return new Charge(
                left,
                JsonMapper.shared()
                        .writeValueAsString(new AsBought(bought.names(), promotions, bought.shippingProfiles())));
    }
}
