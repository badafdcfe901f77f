package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.inventory.importing.Mistakes.Mistake;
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
 * Applies a file in one transaction. Sales and checkouts wait only for stock rows, so those are locked last, and only
 * where the count changes.
 */
@Component
class ImportCatalogue {
    private static final int BATCH = 500;

    private final ProductBatches products;
    private final StockBatches stock;
    private final Transactions transactions;
    private final Idempotency idempotency;
    private final DoubleDelete doubleDelete;

    ImportCatalogue(
            ProductBatches products,
            StockBatches stock,
            Transactions transactions,
            Idempotency idempotency,
            DoubleDelete doubleDelete) {
        this.products = products;
        this.stock = stock;
        this.transactions = transactions;
        this.idempotency = idempotency;
        this.doubleDelete = doubleDelete;
    }

    ImportResult preview(ProductFile file) {
        Plan plan = plan(file);
        return ImportResult.of(file, plan, lostZeros(plan), true);
    }

    /** @param fingerprint tells this file from another that is sent with the same key */
    ImportResult apply(ProductFile file, Caller admin, @Nullable IdempotencyKey key, Object fingerprint) {
        List<String> stale = new ArrayList<>();
        AtomicReference<ImportResult> result = new AtomicReference<>();
        Supplier<String> work = () -> {
            Plan plan = plan(file);
            ImportResult planned = ImportResult.of(file, plan, lostZeros(plan), false);
            write(plan, file.mistakes());
            stale.addAll(plan.staleInCarts());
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
            // Also after a failure, since a commit's outcome can be unknown.
            doubleDelete.after(stale);
        }
    }

    private Plan plan(ProductFile file) {
        Plan plan = new Plan();
        inBatches(file.rows(), rows -> {
            Map<String, Product> existing = products.find(skus(rows));
            Map<String, Stock> counts = stock.find(skus(rows.stream()
                    .filter(row -> row.counts() && existing.containsKey(row.sku()))
                    .toList()));
            rows.forEach(row -> plan.add(
                    row, existing.get(row.sku()), counts.getOrDefault(row.sku(), row.noStock()), file.mistakes()));
        });
        file.mistakes().refuseIfAny();
        return plan;
    }

    /** Each row is applied to what is found under the lock, so that no change made since the plan is lost. */
    private void write(Plan plan, Mistakes mistakes) {
        inBatches(plan.created, rows -> {
            products.insert(rows.stream().map(ProductRow::asNew).toList());
            stock.adjust(rows.stream()
                    .map(row -> adjustment(row, row.noStock(), mistakes))
                    .toList());
        });
        inBatches(bySku(plan.edited), rows -> {
            Map<String, Product> locked = products.lock(skus(rows));
            products.replace(rows.stream()
                    .map(row -> row.over(Objects.requireNonNull(locked.get(row.sku()))))
                    .toList());
        });
        // A running sale stores no order while its SKU is locked, so those rows come last and are held for a moment.
        // A checkout that meets the two groups in the other order is a deadlock's victim, and runs again.
        Set<String> inSales = stock.inSales();
        Map<Boolean, List<ProductRow>> recounted =
                bySku(plan.recounted).stream().collect(Collectors.partitioningBy(row -> inSales.contains(row.sku())));
        recount(Objects.requireNonNull(recounted.get(false)), mistakes);
        recount(Objects.requireNonNull(recounted.get(true)), mistakes);
    }

    private void recount(List<ProductRow> sorted, Mistakes mistakes) {
        inBatches(sorted, rows -> {
            Map<String, Stock> locked = stock.lock(skus(rows));
            List<Adjustment> adjustments = rows.stream()
                    .map(row -> adjustment(row, Objects.requireNonNull(locked.get(row.sku())), mistakes))
                    .toList();
            mistakes.refuseIfAny();
            stock.adjust(adjustments);
        });
    }

    /** A spreadsheet that opens a CSV file turns 00123 into 123. But both are SKUs, so this is only a warning. */
    private List<Mistake> lostZeros(Plan plan) {
        List<ProductRow> numeric = plan.created.stream()
                .filter(row -> !row.sku().startsWith("0") && row.sku().chars().allMatch(Character::isDigit))
                .toList();
        Map<String, String> padded = new HashMap<>();
        if (!numeric.isEmpty()) {
            products.zeroPadded(ReadingLimits.ROWS).forEach(sku -> padded.put(sku.replaceFirst("^0+", ""), sku));
        }
        return numeric.stream()
                .filter(row -> padded.containsKey(row.sku()))
                .limit(Mistakes.LISTED)
                .map(row -> new Mistake(
                        row.line(),
                        "%s is a new product, but %s exists. Has the spreadsheet dropped the leading zeros?"
                                .formatted(row.sku(), padded.get(row.sku()))))
                .toList();
    }

    private static Adjustment adjustment(ProductRow row, Stock now, Mistakes mistakes) {
        return new Adjustment(now, row.delta(now, mistakes), "Catalogue import, line " + row.line());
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
