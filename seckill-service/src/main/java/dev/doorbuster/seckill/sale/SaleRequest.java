package dev.doorbuster.seckill.sale;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.seckill.rules.Eligibility;
import dev.doorbuster.seckill.rules.PhoneNumbers;
import dev.doorbuster.seckill.rules.Rules;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

record SaleRequest(
        @NotNull @Size(min = 1, max = 200) List<@NotNull @Valid Item> items,
        @Min(1) @Max(Bounds.UNITS_PER_BUYER) @Nullable Integer perBuyerLimit,
        @Nullable Instant startsAt,
        @NotNull Instant endsAt,
        @Min(1) @Max(30 * 24 * 3600) @Nullable Integer paymentWindowSeconds,
        @Size(min = 1, max = 128) @Nullable String campaign,
        @Min(0) @Max(Bounds.PRICE) @Nullable Long shippingFee,
        @Nullable Boolean requiresAddress,
        @Nullable String shippingProfile,
        @Nullable SaleMode mode,
        @Nullable Boolean rehearsal,
        @Nullable Instant drawAt,
        @Size(min = 1, max = 500) @Nullable String beaconSource,
        @Nullable Boolean waitingList,
        @Valid Rules.@Nullable ProofOfWork proofOfWork,
        @Valid @Nullable Eligibility eligibility,
        @Valid Rules.@Nullable Household household,
        @Nullable Instant queueOpensAt,
        // Unlike other counts it may be null, so that an edit can turn a queue into another kind of sale.
        @JsonSetter(nulls = Nulls.SKIP) @Min(1) @Max(5000) @Nullable
        Integer ordersPerSecond,

        @Valid Rules.@Nullable EarlyAccess earlyAccess) {

    private static final Duration LATEST_START = Duration.ofMinutes(5);

    record Item(
            @NotNull @Pattern(regexp = Sku.SYNTAX, message = Sku.RULE)
            String sku,

            @NotNull @Min(0) @Max(Bounds.PRICE) Long price,
            @NotNull @Min(1) @Max(Bounds.UNITS) Integer quantity) {}

    /** What would create this sale as it is now. */
    static SaleRequest of(Sale sale, List<SaleItem> items) {
        Rules rules = Rules.of(sale);
        return new SaleRequest(
                items.stream()
                        .sorted(Comparator.comparingInt(SaleItem::ordinal))
                        .map(item ->
                                new Item(item.sku(), item.price(), (int) Math.min(item.quantity(), Integer.MAX_VALUE)))
                        .toList(),
                sale.perBuyerLimit(),
                Instant.ofEpochMilli(rules.startsMs(sale)),
                Instant.ofEpochMilli(sale.endsMs()),
                sale.paymentWindowSeconds(),
                sale.campaign(),
                sale.shippingFee(),
                sale.requiresAddress(),
                sale.shippingProfile(),
                SaleMode.of(sale),
                sale.rehearsal(),
                rules.shownDrawAt(),
                rules.beaconSource(),
                rules.waitingList(),
                rules.proofOfWork(),
                rules.eligibility(),
                rules.household(),
                rules.queueOpensAt(),
                rules.ordersPerSecond(),
                rules.earlyAccess());
    }

    /** Covers what an edit can change. Selling units or pausing the sale leaves it as it is. */
    String tag() {
        return EntityTag.of(this);
    }

    /** This sale with the terms of {@code other} that can change while it is open: its start, its end and its pace. */
    SaleRequest timedAs(SaleRequest other) {
        return new SaleRequest(
                items,
                perBuyerLimit,
                other.startsAt,
                other.endsAt,
                paymentWindowSeconds,
                campaign,
                shippingFee,
                requiresAddress,
                shippingProfile,
                mode,
                rehearsal,
                drawAt,
                beaconSource,
                waitingList,
                proofOfWork,
                eligibility,
                household,
                queueOpensAt,
                other.ordersPerSecond,
                earlyAccess);
    }

    /** The start and the draw of a sale that is under way may have passed, so only other sales are checked for this. */
    void requireTimesAhead(Instant now) {
        if (startsAt != null && startsAt.isBefore(now.minus(LATEST_START))) {
            throw Problem.invalid("startsAt must not be more than 5 minutes in the past")
                    .raise();
        }
        requireEndAhead(now);
        if (mode == SaleMode.DRAW && drawAt != null && !drawAt.isAfter(now)) {
            throw Problem.invalid(SaleSchedule.DRAW_TIME).raise();
        }
    }

    private void requireEndAhead(Instant now) {
        if (!endsAt.isAfter(Objects.requireNonNullElse(startsAt, now)) || !endsAt.isAfter(now)) {
            throw Problem.invalid("endsAt must be after startsAt and in the future")
                    .raise();
        }
    }

    Sale toSale(String id, Instant now, String currency, @Nullable String profile) {
        return toSale(id, now, currency, profile, phoneCountry(currency));
    }

    /** Unless the edit changes the households, they are told apart as before, so that each keeps its count. */
    Sale toEditOf(Sale stored, Instant now) {
        Rules rules = Rules.of(stored);
        String phoneCountry =
                Objects.equals(household, rules.household()) ? rules.phoneCountry() : phoneCountry(stored.currency());
        return toSale(stored.id(), now, stored.currency(), shippingProfile, phoneCountry);
    }

    private @Nullable String phoneCountry(String currency) {
        return household == null
                ? null
                : Objects.requireNonNullElse(household.country(), PhoneNumbers.countryOf(currency));
    }

    private Sale toSale(
            String id, Instant now, String currency, @Nullable String profile, @Nullable String phoneCountry) {
        requireEndAhead(now);
        if (shippingProfile != null && shippingFee != null && shippingFee != 0) {
            throw Problem.invalid("shippingFee must be 0 with a shippingProfile, whose rates set the fee")
                    .raise();
        }
        SaleSchedule schedule = new SaleSchedule(this, Objects.requireNonNullElse(startsAt, now), now);
        return new Sale(
                0,
                id,
                campaign,
                Objects.requireNonNullElse(perBuyerLimit, 1),
                schedule.opens().toEpochMilli(),
                endsAt.toEpochMilli(),
                Objects.requireNonNullElse(paymentWindowSeconds, 900),
                Objects.requireNonNullElse(shippingFee, 0L),
                Objects.requireNonNullElse(requiresAddress, false),
                currency,
                Sale.Phase.ACTIVE,
                1,
                Objects.requireNonNullElse(rehearsal, false),
                household == null ? 0 : household.limit(),
                schedule.rules(phoneCountry).toJson(),
                null,
                profile);
    }
}
