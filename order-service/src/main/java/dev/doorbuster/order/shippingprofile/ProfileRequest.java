package dev.doorbuster.order.shippingprofile;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.shipping.ShippingProfile;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The path names the profile. {@code name} is ignored, so that the answer of a read can be edited and sent back. */
record ProfileRequest(
        @Nullable String name,
        @NotNull @Size(min = 1, max = 50) List<@NotNull @Valid Rate> rates) {
    /** Every checkout reads its profiles, so they must stay small. The world has about 250 countries. */
    private static final int MAX_COUNTRIES = 1000;

    record Rate(
            @Size(min = 1, max = 250) @Nullable List<@NotNull String> countries,
            @NotNull @Min(0) @Max(Bounds.PRICE) Long fee,
            @Min(0) @Max(Bounds.PRICE) @Nullable Long freeOver) {}

    ShippingProfile toProfile(String nameInPath) {
        if (!nameInPath.matches(ShippingProfile.NAME_SYNTAX)) {
            throw Problem.invalid("name " + ShippingProfile.NAME_RULE).raise();
        }
        if (rates.stream()
                        .mapToInt(rate ->
                                rate.countries() == null ? 0 : rate.countries().size())
                        .sum()
                > MAX_COUNTRIES) {
            throw Problem.invalid("rates may list at most " + MAX_COUNTRIES + " countries together")
                    .raise();
        }
        return new ShippingProfile(
                nameInPath,
                IntStream.range(0, rates.size()).mapToObj(this::rateAt).toList());
    }

    private ShippingProfile.Rate rateAt(int index) {
        Rate rate = rates.get(index);
        List<String> countries = rate.countries();
        return new ShippingProfile.Rate(
                countries == null ? null : codes(countries, "rates[" + index + "].countries"),
                rate.fee(),
                rate.freeOver());
    }

    private static List<String> codes(List<String> countries, String field) {
        return IntStream.range(0, countries.size())
                .mapToObj(i -> ShippingProfile.countryCode(countries.get(i))
                        .orElseThrow(() -> Problem.invalid(
                                        field + "[" + i + "] must be a country's ISO two-letter code, such as DE or GB")
                                .raise()))
                .distinct()
                .toList();
    }
}
