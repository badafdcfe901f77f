package dev.doorbuster.inventory.productimport;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.productfile.ProductRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a file's good rows would change. A dry run goes no further than this. */
final class ImportPlan {
    static final int PREVIEWED = 100;

    final List<ProductRow> created = new ArrayList<>();
    /** The rows that change anything but the stock of an existing product. */
    final List<ProductRow> edited = new ArrayList<>();
    /** The rows that change the stock of an existing product. */
    final List<ProductRow> stockChanged = new ArrayList<>();
    /** The rows that make an active product inactive. */
    final List<ProductRow> hidden = new ArrayList<>();
    /** The profiles that the changed rows name. */
    final Set<String> shippingProfiles = new TreeSet<>();

    final List<Change> preview = new ArrayList<>();
    final List<LineMessage> warnings = new ArrayList<>();
    final ImportErrors errors;
    int updated;
    int unchanged;

    private final Set<String> knownProfiles;

    ImportPlan(ImportErrors errors, Set<String> knownProfiles) {
        this.errors = errors;
        this.knownProfiles = knownProfiles;
    }

    void add(ProductRow row, @Nullable Product before, Stock counts) {
        check(row, before);
        long delta = row.delta(counts, errors);
        if (errors.isBad(row.line())) {
            return;
        }
        Product after = before == null ? row.asNew() : row.applyTo(before);
        if (after.equals(before) && delta == 0) {
            unchanged++;
            return;
        }
        if (before == null) {
            created.add(row);
        } else {
            addUpdate(row, before, after, delta);
        }
        if (row.shippingProfile() != null) {
            shippingProfiles.add(row.shippingProfile());
        }
        if (preview.size() < PREVIEWED) {
            preview.add(Change.of(row, before, after, ProductRow.unsold(counts), delta));
        }
    }

    private void check(ProductRow row, @Nullable Product before) {
        if (before == null && (row.title() == null || row.price() == null)) {
            String missing = row.title() != null ? "price" : row.price() != null ? "title" : "title and a price";
            String name = row.derivedSku() && row.merchantSku() != null ? Cell.quote(row.merchantSku()) : row.sku();
            errors.add(row.line(), "There is no product %s yet, and a new one needs a %s.".formatted(name, missing));
        }
        if (row.shippingProfile() != null && !knownProfiles.contains(row.shippingProfile())) {
            errors.add(
                    row.line(),
                    "shippingProfile %s does not exist. Create that profile first, or leave the cell blank."
                            .formatted(Cell.quote(row.shippingProfile())));
        }
    }

    private void addUpdate(ProductRow row, Product before, Product after, long delta) {
        updated++;
        if (!after.equals(before)) {
            edited.add(row);
        }
        if (delta != 0) {
            stockChanged.add(row);
        }
        if (before.active() && !after.active()) {
            hidden.add(row);
        }
    }

    void warn(int line, String message) {
        if (warnings.size() < ImportErrors.LISTED) {
            warnings.add(new LineMessage(line, message));
        }
    }

    /** Returns the SKUs of the products that are created or edited. A change of stock alone does not count. */
    List<String> writtenSkus() {
        return Stream.concat(edited.stream(), created.stream())
                .map(ProductRow::sku)
                .toList();
    }
}
