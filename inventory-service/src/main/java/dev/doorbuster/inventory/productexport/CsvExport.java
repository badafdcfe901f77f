package dev.doorbuster.inventory.productexport;

import dev.doorbuster.common.export.CsvDownloads;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.product.CatalogueExport;
import dev.doorbuster.inventory.product.StockBatches;
import dev.doorbuster.inventory.productfile.ExportCells;
import dev.doorbuster.inventory.productfile.ProductRow;
import dev.doorbuster.inventory.productfile.ShopCurrency;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Sends the whole catalogue as a file that imports back unchanged. The oldest product comes first, so that another shop
 * gets the products in the same order. No MySQL connection is held while the client reads.
 */
@Component
class CsvExport implements CatalogueExport {
    private static final Set<String> PARAMETERS = Set.of("separator", "limit", "cursor");

    private final CsvDownloads downloads = new CsvDownloads();
    private final Products products;
    private final StockBatches stock;
    private final int currencyDigits;

    CsvExport(Products products, StockBatches stock, ShopSettings shop) {
        this.products = products;
        this.stock = stock;
        this.currencyDigits = new ShopCurrency(shop.currency()).digits();
    }

    @Mapper
    interface Products {
        /** Returns the next page of the catalogue, oldest first. */
        @Select("SELECT * FROM products WHERE seq > #{seq} ORDER BY seq LIMIT 200")
        List<Product> after(long seq);
    }

    private record Item(Product product, long unsold) {}

    @Override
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
