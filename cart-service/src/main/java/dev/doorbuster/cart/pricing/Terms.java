package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.Sku;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that every type of promotion has: when, for whom and on what its {@link Offer} applies. */
public record Terms(
        @NotBlank @Size(max = 255) String name,
        String type,
        Integer priority,

        @Size(min = 1, max = 1000) @Nullable
        List<@NotNull @Pattern(regexp = Sku.SYNTAX, message = Sku.RULE) String> skus,

        @Size(min = 1, max = 100) @Nullable List<@NotNull @Size(min = 1, max = 128) String> categories,
        @Min(0) @Max(Bounds.PRICE) @Nullable Long minSubtotal,
        @Size(min = 1, max = 128) @Nullable String group,
        Boolean stop,

        @Pattern(regexp = CouponCode.SYNTAX, message = CouponCode.RULE) @Nullable
        String code,

        @Min(1) @Nullable Integer maxUses,
        @Min(1) @Nullable Integer maxUsesPerBuyer,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable Boolean codesOnly) {

    public Terms {
        priority = Objects.requireNonNullElse(priority, 100);
        stop = Objects.requireNonNullElse(stop, false);
        code = code == null ? null : CouponCode.normalise(code);
    }

    /** Terms without {@code codesOnly}. */
    public Terms(
            String name,
            String type,
            Integer priority,
            @Nullable List<String> skus,
            @Nullable List<String> categories,
            @Nullable Long minSubtotal,
            @Nullable String group,
            Boolean stop,
            @Nullable String code,
            @Nullable Integer maxUses,
            @Nullable Integer maxUsesPerBuyer,
            @Nullable Instant startsAt,
            @Nullable Instant endsAt) {
        this(
                name,
                type,
                priority,
                skus,
                categories,
                minSubtotal,
                group,
                stop,
                code,
                maxUses,
                maxUsesPerBuyer,
                startsAt,
                endsAt,
                null);
    }

    /** Checks what annotations cannot. Each message names its field. */
    public Stream<String> complaints() {
        Stream.Builder<String> complaints = Stream.builder();
        if (startsMs() >= endsMs()) {
            complaints.add("endsAt must be after startsAt");
        }
        if (code != null && Boolean.TRUE.equals(codesOnly)) {
            complaints.add("code must be left out if codesOnly is true");
        }
        return complaints.build();
    }

    /** Whether the promotion applies only to carts in which a code was entered. */
    public boolean needsCode() {
        return code != null || Boolean.TRUE.equals(codesOnly);
    }

    /** These terms without {@code skus} and {@code categories}, which can be long. */
    public Terms withoutScope() {
        return new Terms(
                name,
                type,
                priority,
                null,
                null,
                minSubtotal,
                group,
                stop,
                code,
                maxUses,
                maxUsesPerBuyer,
                startsAt,
                endsAt,
                codesOnly);
    }

    long minimum() {
        return minSubtotal == null ? 0 : minSubtotal;
    }

    long startsMs() {
        return startsAt == null ? Long.MIN_VALUE : startsAt.toEpochMilli();
    }

    long endsMs() {
        return endsAt == null ? Long.MAX_VALUE : endsAt.toEpochMilli();
    }
}
