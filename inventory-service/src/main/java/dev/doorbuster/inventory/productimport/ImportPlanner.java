package dev.doorbuster.inventory.productimport;

import static dev.doorbuster.inventory.productimport.ProductBatches.inBatches;
import static dev.doorbuster.inventory.productimport.ProductBatches.skus;

import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.shipping.ShippingProfile;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.inventory.importing.ReadingLimits;
import dev.doorbuster.inventory.product.StockBatches;
import dev.doorbuster.inventory.productfile.ProductFile;
import dev.doorbuster.inventory.productfile.ProductRow;
import dev.doorbuster.inventory.productimport.SkuMatcher.Match;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Compares a file with the catalogue, without locks. It notes the errors and warnings that only the catalogue shows. */
@Component
record ImportPlanner(ProductBatches products, StockBatches stock, ShippingProfiles profiles, Clock clock) {
    ImportPlan plan(ProductFile file) {
        // The errors are copied because a transaction that is run again plans again.
        ImportPlan plan = new ImportPlan(
                file.errors().copy(),
                profiles.all().stream().map(ShippingProfile::name).collect(Collectors.toSet()));
        SkuMatcher matcher = new SkuMatcher(products, plan);
        inBatches(file.rows(), batch -> {
            List<Match> matches = matcher.match(batch);
            Map<String, Stock> counts = stock.find(matches.stream()
                    .filter(match -> match.product() != null && match.row().changesStock())
                    .map(match -> match.row().sku())
                    .toList());
            for (Match match : matches) {
                ProductRow row = match.row();
                plan.add(row, match.product(), counts.getOrDefault(row.sku(), row.emptyStock()));
            }
        });
        warnOfSales(plan);
        warnOfLeadingZeros(plan);
        return plan;
    }

    private void warnOfSales(ImportPlan plan) {
        inBatches(plan.hidden, rows -> {
            Map<String, String> sales = products.salesOf(skus(rows), clock.millis());
            rows.stream()
                    .filter(row -> sales.containsKey(row.sku()))
                    .forEach(row -> plan.warn(
                            row.line(),
                            "%s becomes inactive, but the sale %s still sells it. Pause or end that sale to stop it."
                                    .formatted(row.sku(), sales.get(row.sku()))));
        });
    }

    /** A spreadsheet that opens a CSV file turns the SKU 00123 into 123. Both are valid, so this is only a warning. */
    private void warnOfLeadingZeros(ImportPlan plan) {
        List<ProductRow> numeric = plan.created.stream()
                .filter(row -> !row.sku().startsWith("0") && row.sku().chars().allMatch(Character::isDigit))
                .toList();
        Map<String, String> padded = new HashMap<>();
        if (!numeric.isEmpty()) {
            products.zeroPadded(ReadingLimits.ROWS).forEach(sku -> padded.put(sku.replaceFirst("^0+", ""), sku));
        }
        numeric.stream()
                .filter(row -> padded.containsKey(row.sku()))
                .forEach(row -> plan.warn(
                        row.line(),
                        "%s is a new product, but %s exists. Has the spreadsheet dropped the leading zeros?"
                                .formatted(row.sku(), padded.get(row.sku()))));
    }
}
