package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.export.CsvDownloads;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.inventory.product.StockBatches;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Sends the whole catalogue as a file that imports back unchanged. The oldest product comes first, so that another shop
 * gets the products in the same order. No MySQL connection is held while the client reads.
 */
@Component
public class CatalogueExport {
    private static final Set<String> PARAMETERS = Set.of("separator", "limit", "cursor");

    private final CsvDownloads downloads = new CsvDownloads();
    private final ProductBatches products;
    private final StockBatches stock;
    private final int currencyDigits;

    CatalogueExport(ProductBatches products, StockBatches stock, ShopSettings shop) {
        this.products = products;
        this.stock = stock;
        this.currencyDigits = new ShopCurrency(shop.currency()).digits();
    }

    private record Item(Product product, long unsold) {}

    /** Returns false, and sends nothing, unless the request prefers CSV to JSON. */
    public boolean sendIfWanted(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!CsvDownloads.isPreferred(request)) {
            return false;
        }
        for (String name : request.getParameterMap().keySet()) {
            if (!PARAMETERS.contains(name)) {
                throw Problem.invalid("The export has all products, so it takes no " + Cell.quote(name) + ".")
                        .raise();
            }
        }
        downloads.send(
                request,
                response,
                "products",
                ExportCells.headings(),
                this::page,
                (item, decimalMark) ->
                        List.of(ExportCells.of(item.product(), item.unsold(), currencyDigits, decimalMark)));
        return true;
    }

    private Page<Item> page(@Nullable String cursor) {
        List<Product> found = products.after(cursor == null ? 0 : Long.parseLong(cursor));
        Map<String, Stock> counts = stock.find(found.stream().map(Product::sku).toList());
        return new Page<>(
                found.stream()
                        .map(product ->
                                new Item(product, ProductRow.unsold(Objects.requireNonNull(counts.get(product.sku())))))
                        .toList(),
                found.isEmpty()
                        ? null
                        : String.valueOf(found.get(found.size() - 1).seq()));
    }
}
