package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.product.DoubleDelete;
import dev.doorbuster.inventory.product.StockBatches;
import dev.doorbuster.inventory.product.StockBatches.Adjustment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/**
 * Applies a file to the catalogue in one transaction. Sales and checkouts have to wait for locked stock rows, but not
 * for locked products. So stock rows are locked last, and only those whose count changes.
 */
@Component
record ImportCatalogue(
        ProductBatches products,
        StockBatches stock,
        Transactions transactions,
        Idempotency idempotency,
        DoubleDelete doubleDelete) {
    /** With the longest texts, a statement for this many rows has 9 MB, and the driver makes several copies of it. */
    private static final int BATCH = 250;

    ImportResult preview(ProductFile file) {
        ImportPlan plan = plan(file);
        return ImportResult.of(file, plan, leadingZeroWarnings(plan), true);
    }

    /** The fingerprint identifies the file, so that another file with the same key is refused. */
    ImportResult apply(ProductFile file, Caller admin, @Nullable IdempotencyKey key, Object fingerprint) {
        List<String> changedSkus = new ArrayList<>();
        AtomicReference<ImportResult> result = new AtomicReference<>();
        Supplier<String> work = () -> {
            ImportPlan plan = plan(file);
            ImportResult planned = ImportResult.of(file, plan, leadingZeroWarnings(plan), false);
            write(plan, file.errors());
            changedSkus.addAll(plan.skusCachedByCarts());
            result.set(planned);
            return planned.counts();
        };
        try {
            String counts = key == null
                    ? transactions.call(work)
                    : idempotency.once(admin, "products/import", key, fingerprint, work);
            return Objects.requireNonNullElseGet(result.get(), () -> ImportResult.repeated(file, counts));
        } catch (DuplicateKeyException e) {
            throw Problem.overloaded(
                            "A product of this file was created meanwhile. Nothing was imported: send it again.")
                    .raise();
        } finally {
            // This runs after a failure too, because a commit that reported an error may still have happened.
            doubleDelete.after(changedSkus);
        }
    }

    private ImportPlan plan(ProductFile file) {
        ImportPlan plan = new ImportPlan();
        inBatches(file.rows(), rows -> {
            Map<String, Product> existing = products.find(skus(rows));
            Map<String, Stock> counts = stock.find(skus(rows.stream()
                    .filter(row -> row.changesStock() && existing.containsKey(row.sku()))
                    .toList()));
            rows.forEach(row -> plan.add(
                    row, existing.get(row.sku()), counts.getOrDefault(row.sku(), row.emptyStock()), file.errors()));
        });
        file.errors().refuseIfAny();
        return plan;
    }

    /** Reads each product and count again under a lock, so that a change made since the plan is not overwritten. */
    private void write(ImportPlan plan, ImportErrors errors) {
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

    /** A spreadsheet that opens a CSV file turns the SKU 00123 into 123. Both are valid, so this is only a warning. */
    private List<LineMessage> leadingZeroWarnings(ImportPlan plan) {
        List<ProductRow> numeric = plan.created.stream()
                .filter(row -> !row.sku().startsWith("0") && row.sku().chars().allMatch(Character::isDigit))
                .toList();
        Map<String, String> padded = new HashMap<>();
        if (!numeric.isEmpty()) {
            products.zeroPadded(ReadingLimits.ROWS).forEach(sku -> padded.put(sku.replaceFirst("^0+", ""), sku));
        }
        return numeric.stream()
                .filter(row -> padded.containsKey(row.sku()))
                .limit(ImportErrors.LISTED)
                .map(row -> new LineMessage(
                        row.line(),
                        "%s is a new product, but %s exists. Has the spreadsheet dropped the leading zeros?"
                                .formatted(row.sku(), padded.get(row.sku()))))
                .toList();
    }

    private static Adjustment adjustment(ProductRow row, Stock now, ImportErrors errors) {
        return new Adjustment(now, row.delta(now, errors), "Catalogue import, line " + row.line());
    }

    private static List<String> skus(List<ProductRow> rows) {
        return rows.stream().map(ProductRow::sku).toList();
    }

    private static List<ProductRow> bySku(List<ProductRow> rows) {
        return rows.stream().sorted(Comparator.comparing(ProductRow::sku)).toList();
    }

    private static void inBatches(List<ProductRow> rows, Consumer<List<ProductRow>> work) {
        for (int from = 0; from < rows.size(); from += BATCH) {
            work.accept(rows.subList(from, Math.min(rows.size(), from + BATCH)));
        }
    }
}
