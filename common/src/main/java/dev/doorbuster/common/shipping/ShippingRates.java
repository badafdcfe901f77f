package dev.doorbuster.common.shipping;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.shipping.ShippingProfile.Rate;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out shipping fees from profiles that have been read already. Say that a mug ships for 4.90 and a chair for
 * 29.00. An order with both pays 29.00: the highest fee of its lines' profiles, once.
 */
public final class ShippingRates {
    private final Map<String, ShippingProfile> byName;

    public ShippingRates(Collection<ShippingProfile> profiles) {
        this.byName = profiles.stream().collect(Collectors.toMap(ShippingProfile::name, profile -> profile));
    }

    /**
     * What shipping needs to know of one line of a cart or an order.
     *
     * @param sku named in a refusal, if it is known
     * @param profile null stands for {@code default}, or for no shipping if the shop has no such profile
     */
    public record Line(@Nullable String sku, @Nullable String profile) {}

    /**
     * What an order pays for shipping, before any promotion.
     *
     * @param shortfall goods for this much more would be shipped free; null if they are, or if no amount would do
     */
    public record Fee(long amount, @Nullable Long shortfall) {}

    /** The names of the profiles that apply, each once. An order needs an address unless this is empty. */
    public List<String> profilesOf(List<Line> lines) {
        return List.copyOf(firstLineByProfile(lines).keySet());
    }

    /**
     * Raises {@code NOT_SHIPPED_THERE} about the first line that cannot go to the country.
     *
     * @param goodsTotal of the whole order, after discounts
     */
    public Fee feeFor(List<Line> lines, String country, long goodsTotal) {
        List<Rate> charged = firstLineByProfile(lines).entrySet().stream()
                .map(first -> rate(first.getKey(), first.getValue(), country, goodsTotal))
                .filter(rate -> rate.feeFor(goodsTotal) > 0)
                .toList();
        long amount = charged.stream().mapToLong(Rate::fee).max().orElse(0);
        List<Long> thresholds =
                charged.stream().map(Rate::freeOver).filter(Objects::nonNull).toList();
        boolean canBeFree = amount > 0 && thresholds.size() == charged.size();
        return new Fee(amount, canBeFree ? Collections.max(thresholds) - goodsTotal : null);
    }

    private Map<String, Line> firstLineByProfile(List<Line> lines) {
        Map<String, Line> first = new LinkedHashMap<>();
        for (Line line : lines) {
            if (line.profile() != null) {
                first.putIfAbsent(line.profile(), line);
            } else if (byName.containsKey(ShippingProfile.DEFAULT)) {
                first.putIfAbsent(ShippingProfile.DEFAULT, line);
            }
        }
        return first;
    }

    private Rate rate(String name, Line line, String country, long goodsTotal) {
        ShippingProfile profile = byName.get(name);
        if (profile == null) {
            // A profile that has been deleted must not make shipping free.
            throw notShipped(line, "cannot be shipped there: its shipping profile " + name + " no longer exists.");
        }
        Optional<String> code = ShippingProfile.countryCode(country);
        if (code.isEmpty()) {
            // "Germany" must not pass the rate for DE, and end at a cheaper one for all other countries.
            return profile.dearestIfShippedEverywhere(goodsTotal)
                    .orElseThrow(() -> notShipped(
                            line, "is shipped by country. Give country as its ISO two-letter code, such as DE or US."));
        }
        return profile.rateFor(code.get()).orElseThrow(() -> notShipped(line, "is not shipped to " + code.get() + "."));
    }

    private static ProblemException notShipped(Line line, String why) {
        return Problem.conflict("NOT_SHIPPED_THERE", Objects.requireNonNullElse(line.sku(), "The order") + " " + why)
                .about(line.sku(), null)
                .raise();
    }
}
