package dev.doorbuster.inventory.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.ProductTable;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.inventory.search.ProductChanges;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Saves and reads products. The public sees only active products, and no counts. */
@Component
class Catalogue {
    private final ProductTable products;
    private final ProductList productList;
    private final StockTable stock;
    private final StockBatches stockBatches;
    private final Transactions transactions;
    private final DoubleDelete doubleDelete;
    private final ProductChanges changes;
    private final ShippingProfiles profiles;
    private final String currency;

    Catalogue(
            ProductTable products,
            ProductList productList,
            StockTable stock,
            StockBatches stockBatches,
            Transactions transactions,
            DoubleDelete doubleDelete,
            ProductChanges changes,
            ShippingProfiles profiles,
            ShopSettings shop) {
        this.products = products;
        this.productList = productList;
        this.stock = stock;
        this.stockBatches = stockBatches;
        this.transactions = transactions;
        this.doubleDelete = doubleDelete;
        this.changes = changes;
        this.profiles = profiles;
        this.currency = shop.currency().getCurrencyCode();
    }

    /** Returns true if the product is new. */
    boolean save(Product product, @Nullable String ifMatch) {
        return doubleDelete.around(
                product.sku(),
                () -> transactions.call(() -> {
                    profiles.requireExisting(product.shippingProfile());
                    if (ifMatch != null) {
                        EntityTag.requireMatch(ifMatch, lockedTag(product.sku()));
                    }
                    boolean created = replaceOrInsert(product);
                    changes.record(List.of(product.sku()));
                    return created;
                }));
    }

    private @Nullable String lockedTag(String sku) {
        List<Product> found =
                products.select(new QueryWrapper<Product>().eq("sku", sku).last("FOR UPDATE"));
        return found.isEmpty() ? null : view(found.get(0), null, false).tag();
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

    ProductView read(String sku, boolean forAdmin) {
        Product product = products.find(sku);
        if (product == null || !(forAdmin || product.active())) {
            throw Problem.notFound("product").raise();
        }
        return view(product, stock.find(sku), forAdmin);
    }

    /** The transaction keeps one connection for all queries. So no request holds half a page while it waits for one. */
    Page<ProductView> list(PageQuery query, boolean forAdmin) {
        return transactions.call(() -> {
            Page<Product> page = productList.page(query, !forAdmin);
            Map<String, Stock> counts = stockBatches.find(page.map(Product::sku).items());
            return page.map(product -> view(product, counts.get(product.sku()), forAdmin));
        });
    }

    ProductView view(Product product) {
        return view(product, stock.find(product.sku()), false);
    }

    private ProductView view(Product product, @Nullable Stock counts, boolean withStock) {
        return new ProductView(
                product.sku(),
                product.title(),
                product.price(),
                currency,
                counts != null && counts.available() > 0,
                product.description(),
                product.imageUrl(),
                product.category(),
                product.categories(),
                product.variantGroup(),
                product.options(),
                product.active(),
                product.saleOnly(),
                product.merchantSku(),
                product.shippingProfile(),
                product.perBuyerLimit(),
                withStock ? counts : null);
    }
}
