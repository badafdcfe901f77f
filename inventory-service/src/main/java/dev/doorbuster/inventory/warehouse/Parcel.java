package dev.doorbuster.inventory.warehouse;

import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.inventory.importing.Cell;
import org.jspecify.annotations.Nullable;

/** What a file says about one order. A text that the file does not give is empty. */
record Parcel(int line, String orderId, String carrier, String trackingNumber, String trackingUrl) {
    boolean hasTracking() {
        return !trackingNumber.isEmpty();
    }

    int characters() {
        return orderId.length() + carrier.length() + trackingNumber.length() + trackingUrl.length();
    }

    /** An export has a row for each line of an order. The warehouse may fill in one or all, but they must agree. */
    Parcel and(Parcel later) {
        if (!hasTracking() || !later.hasTracking()) {
            return later.hasTracking() ? later : this;
        }
        return new Parcel(
                line,
                orderId,
                agreed("carrier", carrier, later.carrier),
                agreed("tracking number", trackingNumber, later.trackingNumber),
                agreed("tracking URL", trackingUrl, later.trackingUrl));
    }

    private String agreed(String what, String first, String later) {
        if (!first.isEmpty() && !later.isEmpty() && !first.equalsIgnoreCase(later)) {
            throw Problem.invalid("An order has one %s, but this row gives %s and line %s gives %s."
                            .formatted(what, Cell.quote(later), line, Cell.quote(first)))
                    .raise();
        }
        return first.isEmpty() ? later : first;
    }

    Shipment toShipment(@Nullable String usualCarrier) {
        if (carrier.isEmpty() && usualCarrier == null) {
            throw Problem.invalid("The carrier is missing. Fill it in, or name one for all rows that have none.")
                    .raise();
        }
        return Shipment.entered(
                carrier.isEmpty() ? usualCarrier : carrier, trackingNumber, trackingUrl.isEmpty() ? null : trackingUrl);
    }
}
