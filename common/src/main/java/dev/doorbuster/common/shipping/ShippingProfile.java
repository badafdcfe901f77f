package dev.doorbuster.common.shipping;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What it costs to ship one kind of goods, by country. The first rate that matches the country applies. */
public record ShippingProfile(String name, List<Rate> rates) {
    /** The profile of every product that names none. */
    public static final String DEFAULT = "default";

    public static final String NAME_SYNTAX = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}";
    public static final String NAME_RULE = "must be 1 to 64 of A-Z a-z 0-9 . _ -, starting with a letter or digit";

    private static final Set<String> ISO_COUNTRIES = Set.of(Locale.getISOCountries());

    /**
     * The fee for some countries.
     *
     * @param countries ISO codes in upper case; null for every country
     * @param freeOver no fee is charged if the goods cost this much or more
     */
    public record Rate(
            @Nullable List<String> countries,
            long fee,
            @Nullable Long freeOver) {
        long feeFor(long goodsTotal) {
            return freeOver != null && goodsTotal >= freeOver ? 0 : fee;
        }
    }

    /** Gives {@code DE} for {@code " de"}, and nothing for {@code "Germany"}. */
    public static Optional<String> countryCode(String text) {
        return Optional.of(text.strip())
                .filter(letters -> letters.length() == 2)
                .map(letters -> letters.toUpperCase(Locale.ROOT))
                .filter(ISO_COUNTRIES::contains);
    }

    /** Rates after the first for every country never apply, so they do not count. */
    Optional<Rate> dearestIfShippedEverywhere(long goodsTotal) {
        int byCountry =
                (int) rates.stream().takeWhile(rate -> rate.countries() != null).count();
        return byCountry == rates.size()
                ? Optional.empty()
                : rates.subList(0, byCountry + 1).stream()
                        .max(Comparator.comparingLong(rate -> rate.feeFor(goodsTotal)));
    }

    Optional<Rate> rateFor(String countryCode) {
        return rates.stream()
                .filter(rate -> rate.countries() == null || rate.countries().contains(countryCode))
                .findFirst();
    }
}
