package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.seckill.rules.PhoneNumbers;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out when a requested sale opens and to whom, and checks that its mode, times and rules fit together. */
record SaleSchedule(SaleRequest request, Instant starts, Instant now) {

    static final String DRAW_TIME =
            "drawAt is required with mode DRAW: in the future, after startsAt, and not after endsAt";

    private static final int USUAL_ORDERS_PER_SECOND = 10;

    /** The first moment at which anyone can take a ticket or buy. */
    Instant opens() {
        return request.mode() == SaleMode.QUEUE ? earlier(queueOpens(), firstPurchase()) : firstPurchase();
    }

    private Instant firstPurchase() {
        Rules.EarlyAccess members = request.earlyAccess();
        return members == null ? starts : members.from();
    }

    private Instant queueOpens() {
        return Objects.requireNonNullElse(request.queueOpensAt(), earlier(now, starts));
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }

    Rules rules(@Nullable String phoneCountry) {
        String complaint = complaint();
        if (complaint != null) {
            throw Problem.invalid(complaint).raise();
        }
        boolean queue = request.mode() == SaleMode.QUEUE;
        return new Rules(
                queue ? Instant.ofEpochMilli(starts.toEpochMilli()) : request.drawAt(),
                request.beaconSource(),
                hasWaitingList(),
                request.proofOfWork(),
                request.eligibility(),
                request.household(),
                queue ? Objects.requireNonNullElse(request.ordersPerSecond(), USUAL_ORDERS_PER_SECOND) : null,
                request.earlyAccess(),
                queue || request.earlyAccess() != null ? starts.toEpochMilli() : null,
                queue ? queueOpens().toEpochMilli() : null,
                phoneCountry);
    }

    /** The losers of a draw or a queue wait in its own line. */
    private boolean hasWaitingList() {
        return isFirstCome() && Boolean.TRUE.equals(request.waitingList());
    }

    private boolean isFirstCome() {
        return request.mode() == null || request.mode() == SaleMode.FIRST_COME;
    }

    private @Nullable String complaint() {
        Rules.Household household = request.household();
        if (household != null && household.tickets() != null && isFirstCome() && !hasWaitingList()) {
            return "household.tickets needs a sale with tickets: mode DRAW or QUEUE, or a waitingList";
        }
        String country = household == null ? null : household.country();
        if (country != null && !PhoneNumbers.knows(country)) {
            return "household.country must be the two capital letters of a country, such as GB";
        }
        String complaint = drawComplaint();
        if (complaint == null) {
            complaint = openingComplaint();
        }
        return complaint != null || request.eligibility() == null
                ? complaint
                : request.eligibility().complaint();
    }

    private @Nullable String drawComplaint() {
        Instant drawAt = request.drawAt();
        if (request.mode() != SaleMode.DRAW) {
            return drawAt != null || request.beaconSource() != null ? "drawAt and beaconSource need mode DRAW" : null;
        }
        if (drawAt == null || !drawAt.isAfter(starts) || drawAt.isAfter(request.endsAt())) {
            return DRAW_TIME;
        }
        if (request.beaconSource() != null && request.endsAt().equals(drawAt)) {
            return "endsAt must leave time after drawAt for the value of beaconSource";
        }
        return request.earlyAccess() != null
                ? "earlyAccess is of no use in a draw, where an earlier ticket has no better chance"
                : null;
    }

    private @Nullable String openingComplaint() {
        if (request.mode() != SaleMode.QUEUE && (request.queueOpensAt() != null || request.ordersPerSecond() != null)) {
            return "queueOpensAt and ordersPerSecond need mode QUEUE";
        }
        Rules.EarlyAccess members = request.earlyAccess();
        if (members != null && !members.from().isBefore(starts)) {
            return "earlyAccess.from must be before startsAt";
        }
        // An attempt that comes too early is passed on with the time 0, which must therefore be before the opening.
        if (!opens().isAfter(Instant.EPOCH)) {
            return "queueOpensAt and earlyAccess.from must be after 1970-01-01T00:00:00Z";
        }
        return queueOpens().isAfter(starts) ? "queueOpensAt must not be after startsAt" : null;
    }
}
