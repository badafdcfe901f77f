package dev.doorbuster.inventory.warehouse;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.common.ledger.Shipments;
import dev.doorbuster.common.ledger.Shipments.Change;
import dev.doorbuster.common.ledger.Shipments.Effect;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Checks a whole file without locks, and then records it in small transactions. One large transaction would make a refund
 * wait for its order, and that refund would hold its sale's lock meanwhile.
 */
@Component
record ImportShipments(OrderTable orders, Shipments shipments, Transactions transactions) {
    /** An order of 200 lines can have a quarter of a megabyte. */
    private static final int BATCH = 100;

    /** {@code carrier} is for the rows that name none. */
    record Options(
            boolean dryRun, boolean skipErrors, @Nullable String carrier) {}

    record Result(
            long shipped,
            long corrected,
            long unchanged,
            long withoutTracking,
            boolean dryRun,
            int errorCount,
            List<LineMessage> errors,
            List<LineMessage> warnings,
            String readAs) {}

    /** What a parcel does to its order, or why it cannot be recorded. A parcel without a tracking number has neither. */
    private record Verdict(
            Parcel parcel,
            @Nullable Effect effect,
            @Nullable String error) {
        boolean changesOrder() {
            return effect == Effect.SHIPPED || effect == Effect.CORRECTED;
        }
    }

    Result run(WarehouseFile file, Options options) {
        ImportErrors errors = file.errors();
        List<Verdict> verdicts = inBatches(file.parcels(), errors, parcels -> judge(parcels, find(parcels), options));
        if (!options.skipErrors()) {
            errors.refuseIfAny();
        }
        if (!options.dryRun()) {
            List<Parcel> changes = verdicts.stream()
                    .filter(Verdict::changesOrder)
                    .map(Verdict::parcel)
                    .toList();
            verdicts.removeIf(Verdict::changesOrder);
            verdicts.addAll(inBatches(changes, errors, parcels -> transactions.call(() -> write(parcels, options))));
        }
        return new Result(
                count(verdicts, Effect.SHIPPED),
                count(verdicts, Effect.CORRECTED),
                count(verdicts, Effect.UNCHANGED),
                count(verdicts, null),
                options.dryRun(),
                errors.count(),
                errors.listed(),
                file.warnings(),
                file.readAs());
    }

    /** Judges the parcels again under their orders' locks, since an order may have been refunded since the check. */
    private List<Verdict> write(List<Parcel> parcels, Options options) {
        Map<String, Order> locked = orders.lockAll(List.copyOf(find(parcels).values()));
        List<Verdict> verdicts = judge(parcels, locked, options);
        shipments.record(verdicts.stream()
                .filter(Verdict::changesOrder)
                .map(Verdict::parcel)
                .map(parcel -> new Change(
                        Objects.requireNonNull(locked.get(parcel.orderId())), parcel.toShipment(options.carrier())))
                .toList());
        return verdicts;
    }

    private Map<String, Order> find(List<Parcel> parcels) {
        return orders.findAll(parcels.stream().map(Parcel::orderId).toList());
    }

    /** A row with neither a tracking number nor an order, such as a total below the table, gets no verdict. */
    private static List<Verdict> judge(List<Parcel> parcels, Map<String, Order> byId, Options options) {
        return parcels.stream()
                .filter(parcel -> parcel.hasTracking() || byId.containsKey(parcel.orderId()))
                .map(parcel -> judge(parcel, byId.get(parcel.orderId()), options))
                .toList();
    }

    private static Verdict judge(Parcel parcel, @Nullable Order order, Options options) {
        if (order == null) {
            return new Verdict(parcel, null, "There is no order " + Cell.quote(parcel.orderId()) + ".");
        }
        if (!parcel.hasTracking()) {
            return new Verdict(parcel, null, null);
        }
        try {
            Shipment shipment = parcel.toShipment(options.carrier());
            return new Verdict(
                    parcel, isKnown(shipment, order) ? Effect.UNCHANGED : new Change(order, shipment).effect(), null);
        } catch (ProblemException refused) {
            return new Verdict(parcel, null, refused.problem().detail());
        }
    }

    /** A file can be sent again, also after a refund of one of its orders. A row without a URL does not remove one. */
    private static boolean isKnown(Shipment shipment, Order order) {
        Shipment earlier = Shipment.of(order);
        return earlier != null
                && earlier.carrier().equals(shipment.carrier())
                && earlier.trackingNumber().equals(shipment.trackingNumber())
                && (shipment.trackingUrl() == null || shipment.trackingUrl().equals(earlier.trackingUrl()));
    }

    /** Returns the verdicts that are no errors, and adds the others to {@code errors}. */
    private static List<Verdict> inBatches(
            List<Parcel> parcels, ImportErrors errors, Function<List<Parcel>, List<Verdict>> step) {
        List<Verdict> accepted = new ArrayList<>();
        for (int from = 0; from < parcels.size(); from += BATCH) {
            for (Verdict verdict : step.apply(parcels.subList(from, Math.min(parcels.size(), from + BATCH)))) {
                if (verdict.error() == null) {
                    accepted.add(verdict);
                } else {
                    errors.add(verdict.parcel().line(), verdict.error());
                }
            }
        }
        return accepted;
    }

    private static long count(List<Verdict> verdicts, @Nullable Effect effect) {
        return verdicts.stream().filter(verdict -> verdict.effect() == effect).count();
    }
}
