package dev.doorbuster.inventory.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.ProductTable;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

@Component
class Catalogue {
    private final ProductTable products;
    private final StockTable stock;
    private final Transactions transactions;
    private final DoubleDelete doubleDelete;
    private final String currency;

    Catalogue(
            ProductTable products,
            StockTable stock,
            Transactions transactions,
            DoubleDelete doubleDelete,
            ShopSettings shop) {
        this.doubleDelete = doubleDelete;
        this.products = products;
        this.stock = stock;
        this.transactions = transactions;
        this.currency = shop.currency().getCurrencyCode();
    }

    /** Returns true if the product is new. */
    boolean save(Product product) {
        return doubleDelete.around(product.sku(), () -> transactions.call(() -> replaceOrInsert(product)));
    }

    private boolean replaceOrInsert(Product product) {
        if (products.replace(product) == 1) {
            return false;
        }
        try {
            products.insert(product);
        } catch (DuplicateKeyException createdMeanwhile) {
            Transactions.expectRows(1, products.replace(product));
            return false;
        }
        stock.insertEmpty(product.sku());
        return true;
    }

    ProductView readActive(String sku) {
        Product product = products.find(sku);
        if (product == null || !product.active()) {
            throw Problem.notFound("product").raise();
        }
        return view(product);
    }

    Page<ProductView> listActive(PageQuery query) {
        Page<Product> page =
                query.fetch(new QueryWrapper<Product>().eq("active", true), products::select, Product::seq);
        Set<String> inStock = inStock(page.items());
        return page.map(product -> view(product, inStock));
    }

    ProductView view(Product product) {
        return view(product, inStock(List.of(product)));
    }

    private ProductView view(Product product, Set<String> inStock) {
        return new ProductView(
                product.sku(),
                product.title(),
                product.price(),
                currency,
                inStock.contains(product.sku()),
                product.description(),
                product.imageUrl(),
                product.category(),
                product.active(),
                product.saleOnly());
    }

    private Set<String> inStock(List<Product> among) {
        if (among.isEmpty()) {
            return Set.of();
        }
        List<String> skus = among.stream().map(Product::sku).toList();
        return stock.select(new QueryWrapper<Stock>().in("sku", skus).gt("available", 0)).stream()
                .map(Stock::sku)
                .collect(Collectors.toSet());
    }
}
