package dev.doorbuster.gateway.limits;

import jakarta.validation.Valid;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;

/** The document behind {@code /admin/limits}. A section that is left out has its default. */
public record Limits(
        @Valid Rate attemptsPerUser,
        @Valid Rate callsPerUser,
        @Valid Rate perAdmin,
        @Valid Rate perAddress,
        @Size(max = 100) List<@NotNull @Valid AddressOverride> addressOverrides,
        @Valid Shedding shedding,
        @Valid Admission admission) {

    /** Replaces {@code perAddress} for each address in the range; the longest matching prefix wins. */
    public record AddressOverride(
            @NotNull String cidr, @NotNull @Valid Rate rate) {}

    /**
     * How many attempts are turned away at random.
     *
     * @param share always at least this
     * @param targetLatencyMs more, the further the seckill service's answers take longer than this
     * @param targetInFlight more, the further a sale's waiting attempts on one gateway exceed this
     */
    public record Shedding(
            @NotNull @DecimalMin("0") @DecimalMax("1") Double share,
            @NotNull @Min(1) @Max(Rate.MOST) Integer targetLatencyMs,
            @NotNull @Min(1) @Max(Rate.MOST) Integer targetInFlight) {}

    /** Each second, a gateway lets in {@code buyersPerUnit} for each unit left, and at least {@code minBuyers}. */
    public record Admission(
            @NotNull @Min(1) @Max(Rate.MOST) Integer buyersPerUnit,
            @NotNull @Min(1) @Max(Rate.MOST) Integer minBuyers) {}

    public Limits {
        attemptsPerUser = Objects.requireNonNullElse(attemptsPerUser, new Rate(5, 10));
        callsPerUser = Objects.requireNonNullElse(callsPerUser, new Rate(20, 50));
        perAdmin = Objects.requireNonNullElse(perAdmin, new Rate(2000, 5000));
        perAddress = Objects.requireNonNullElse(perAddress, new Rate(200, 400));
        addressOverrides = Objects.requireNonNullElse(addressOverrides, List.of());
        shedding = Objects.requireNonNullElse(shedding, new Shedding(0.0, 500, 1000));
        admission = Objects.requireNonNullElse(admission, new Admission(4, 500));
    }
}
