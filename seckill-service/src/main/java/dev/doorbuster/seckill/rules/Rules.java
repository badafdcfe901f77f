package dev.doorbuster.seckill.rules;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * How a sale chooses its buyers. With {@code drawAt} its tickets are ranked at random at that time, and the losers wait in
 * line. A queue is such a draw, held at the sale's start, which goes on taking tickets and serves them at a pace.
 *
 * @param ordersPerSecond the pace of a queue, and null in any other sale
 * @param publicStartsMs the start that buyers are told, if the sale opens before it for its queue or for members.
 *     {@link Sale#startsMs} is then the time of that opening.
 * @param queueOpensMs when a queue gives its first ticket, and null in any other sale. Members may buy before that.
 * @param phoneCountry the country of those households' phone numbers that have no country code; see
 *     {@link PhoneNumbers}. Sales from earlier releases have none, and go on comparing households as they are written.
 */
public record Rules(
        @Nullable Instant drawAt,
        @Nullable String beaconSource,
        boolean waitingList,
        @Nullable ProofOfWork proofOfWork,
        @Nullable Eligibility eligibility,
        @Nullable Household household,
        @Nullable Integer ordersPerSecond,
        @Nullable EarlyAccess earlyAccess,
        @Nullable Long publicStartsMs,
        @Nullable Long queueOpensMs,
        @Nullable String phoneCountry) {

    public static final Rules NONE = new Rules(null, null, false, null, null, null);

    /** The rules of a sale that has neither a queue nor early access. */
    public Rules(
            @Nullable Instant drawAt,
            @Nullable String beaconSource,
            boolean waitingList,
            @Nullable ProofOfWork proofOfWork,
            @Nullable Eligibility eligibility,
            @Nullable Household household) {
        this(drawAt, beaconSource, waitingList, proofOfWork, eligibility, household, null, null, null, null, null);
    }

    /** A solver needs half of {@code maxNumber} hashes on average. */
    public record ProofOfWork(@Min(1) @Max(100_000_000) Integer maxNumber) {
        public ProofOfWork {
            maxNumber = Objects.requireNonNullElse(maxNumber, 100_000);
        }
    }

    /**
     * Buyers whose tokens have the same value in {@code claim} share {@code limit} units, and {@code tickets} tickets.
     *
     * @param country of phone numbers that are written without a country code
     */
    public record Household(
            @NotBlank @Size(max = 200) String claim,
            @Min(1) @Max(Bounds.UNITS_PER_BUYER) Integer limit,
            @Min(1) @Max(1000) @Nullable Integer tickets,
            @Nullable String country) {
        public Household {
            limit = Objects.requireNonNullElse(limit, 1);
        }

        /** A household that may take any number of tickets. */
        public Household(String claim, Integer limit) {
            this(claim, limit, null, null);
        }
    }

    /** Members can buy from this time on. The claim is read as {@link Eligibility} reads its own. */
    public record EarlyAccess(
            @NotNull Instant from,
            @NotBlank @Size(max = 200) String requiredClaim,
            @Size(min = 1, max = 200) @Nullable String requiredValue) {}

    public static Rules of(Sale sale) {
        return parse(sale.rules());
    }

    static Rules parse(@Nullable String json) {
        return json == null || json.isEmpty() ? NONE : JsonMapper.shared().readValue(json, Rules.class);
    }

    public boolean hasQueue() {
        return ordersPerSecond != null;
    }

    public @Nullable Instant queueOpensAt() {
        return queueOpensMs == null ? null : Instant.ofEpochMilli(queueOpensMs);
    }

    /** The time of the draw that buyers and admins are told. A queue has none, since it is shuffled at its start. */
    public @Nullable Instant shownDrawAt() {
        return hasQueue() ? null : drawAt;
    }

    /** Whether a buyer can get a ticket at the back of a line, which a draw does not allow. */
    public boolean hasOpenLine() {
        return waitingList || hasQueue();
    }

    /** The start that buyers are told. */
    public long startsMs(Sale sale) {
        return startsMsFor(false, sale.startsMs());
    }

    /**
     * When a buyer's own start is: that of the early access for a member, and the public one for anyone else.
     *
     * @param opensMs the sale's {@link Sale#startsMs}
     */
    public long startsMsFor(boolean member, long opensMs) {
        if (member && earlyAccess != null) {
            return earlyAccess.from().toEpochMilli();
        }
        return publicStartsMs == null ? opensMs : publicStartsMs;
    }

    /** Whether members can buy at this time, and others cannot yet. */
    public boolean isForMembersAt(long nowMs) {
        return earlyAccess != null
                && publicStartsMs != null
                && nowMs >= earlyAccess.from().toEpochMilli()
                && nowMs < publicStartsMs;
    }

    public @Nullable String toJson() {
        return equals(NONE) ? null : StrictJson.MAPPER.writeValueAsString(this);
    }
}
