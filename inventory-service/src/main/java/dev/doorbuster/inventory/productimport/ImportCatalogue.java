package dev.doorbuster.inventory.productimport;

import static dev.doorbuster.inventory.productimport.ProductBatches.inBatches;
import static dev.doorbuster.inventory.productimport.ProductBatches.skus;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.FileRefused;
import dev.doorbuster.inventory.importing.ImportOptions;
import dev.doorbuster.inventory.product.DoubleDelete;
import dev.doorbuster.inventory.product.StockBatches;
import dev.doorbuster.inventory.product.StockBatches.Adjustment;
import dev.doorbuster.inventory.productfile.ProductFile;
import dev.doorbuster.inventory.productfile.ProductRow;
import dev.doorbuster.inventory.search.ProductChanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/**
 * Applies a file to the catalogue in one transaction. Sales and checkouts have to wait for locked stock rows, but not
 * for locked products. So stock rows are locked last, and only those whose count changes.
 */
@Component
record ImportCatalogue(
        ImportPlanner planner,
        ProductBatches products,
        StockBatches stock,
        ShippingProfiles profiles,
        ProductChanges changes,
        Transactions transactions,
        Idempotency idempotency,
        DoubleDelete doubleDelete) {
    private static final int ATTEMPTS = 3;

    ImportResult preview(ProductFile file, ImportOptions options) {
        return ImportResult.of(file, plan(file, options), true);
    }

    /**
     * A buyer can take units after the plan has counted them, and a row then turns out bad when its product is already
     * written. With {@code skipErrors} we roll back and plan again, so that nothing of that row remains.
     */
    ImportResult apply(ProductFile file, ImportOptions options, Caller admin, String sha256) {
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            try {
                return applyOnce(file, options, admin, sha256);
            } catch (FileRefused refusal) {
                if (!options.skipErrors()) {
                    throw refusal;
                }
            }
        }
        throw Problem.overloaded(
                        "Buyers keep taking units that this file removes. Nothing was imported: send it again.")
                .raise();
    }

    private ImportResult applyOnce(ProductFile file, ImportOptions options, Caller admin, String sha256) {
        List<String> writtenSkus = new ArrayList<>();
        AtomicReference<ImportResult> result = new AtomicReference<>();
        Supplier<String> work = () -> {
            ImportPlan plan = plan(file, options);
            ImportResult planned = ImportResult.of(file, plan, false);
            write(plan);
            List<String> skus = plan.writtenSkus();
            writtenSkus.addAll(skus);
            changes.record(skus);
            result.set(planned);
            return planned.counts();
        };
        IdempotencyKey key = options.key();
        try {
            String counts = key == null
                    ? transactions.call(work)
                    : idempotency.once(admin, "products/import", key, options.fingerprint(sha256), work);
            return Objects.requireNonNullElseGet(result.get(), () -> ImportResult.repeated(file, counts));
        } catch (DuplicateKeyException e) {
            throw Problem.overloaded(
                            "A product of this file was created meanwhile. Nothing was imported: send it again.")
                    .raise();
        } finally {
            // This runs after a failure too, because a commit that reported an error may still have happened.
            // Carts also cache that a SKU is unknown, so the new products count.
            doubleDelete.after(writtenSkus);
        }
    }

    private ImportPlan plan(ProductFile file, ImportOptions options) {
        ImportPlan plan = planner.plan(file);
        if (!options.skipErrors()) {
            plan.errors.refuseIfAny();
        }
        return plan;
    }

    /** Reads each product and count again under a lock, so that a change made since the plan is not overwritten. */
    private void write(ImportPlan plan) {
        ImportErrors errors = new ImportErrors();
        plan.shippingProfiles.forEach(profiles::requireExisting);
        inBatches(plan.created, rows -> {
            products.insert(rows.stream().map(ProductRow::asNew).toList());
            stock.adjust(rows.stream()
                    .map(row -> adjustment(row, row.emptyStock(), errors))
                    .toList());
        });
        inBatches(bySku(plan.edited), rows -> {
            Map<String, Product> locked = products.lock(skus(rows));
            products.replace(rows.stream()
                    .map(row -> row.applyTo(Objects.requireNonNull(locked.get(row.sku()))))
                    .toList());
        });
        // A running sale cannot store orders while its SKU is locked, so the SKUs of sales are locked last.
        // This breaks the usual lock order, and a checkout can deadlock with it. That checkout is then run again.
        Set<String> inSales = stock.inSales();
        Map<Boolean, List<ProductRow>> stockChanged = bySku(plan.stockChanged).stream()
                .collect(Collectors.partitioningBy(row -> inSales.contains(row.sku())));
        changeStock(Objects.requireNonNull(stockChanged.get(false)), errors);
        changeStock(Objects.requireNonNull(stockChanged.get(true)), errors);
    }

    private void changeStock(List<ProductRow> sorted, ImportErrors errors) {
        inBatches(sorted, rows -> {
            Map<String, Stock> locked = stock.lock(skus(rows));
            List<Adjustment> adjustments = rows.stream()
                    .map(row -> adjustment(row, Objects.requireNonNull(locked.get(row.sku())), errors))
                    .toList();
            errors.refuseIfAny();
            stock.adjust(adjustments);
        });
    }

    private static Adjustment adjustment(ProductRow row, Stock now, ImportErrors errors) {
        return new Adjustment(now, row.delta(now, errors), "Catalogue import, line " + row.line());
    }

    private static List<ProductRow> bySku(List<ProductRow> rows) {
        return rows.stream().sorted(Comparator.comparing(ProductRow::sku)).toList();
    }
}
