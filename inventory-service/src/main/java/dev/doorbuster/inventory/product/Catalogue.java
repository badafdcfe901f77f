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
import dev.doorbuster.inventory.search.ProductChanges;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Saves and reads products. The public sees only active products, and no counts. */
@Component
record Catalogue(
        ProductTable products,
        StockTable stock,
        Transactions transactions,
        DoubleDelete doubleDelete,
        ProductChanges changes,
        ShippingProfiles profiles,
        ShopSettings shop) {

    /** Returns true if the product is new. With {@code onlyNew}, a product that exists is refused and stays as it is. */
    boolean save(Product product, @Nullable String ifMatch, boolean onlyNew) {
        return doubleDelete.around(
                product.sku(),
                () -> transactions.call(() -> {
                    profiles.requireExisting(product.shippingProfile());
                    if (ifMatch != null) {
                        EntityTag.requireMatch(ifMatch, lockedTag(product.sku()));
                    }
                    boolean created = replaceOrInsert(product);
                    if (onlyNew && !created) {
                        throw Problem.ofStatus(412, "A product with this SKU exists already.")
                                .raise();
                    }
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

    ProductView view(Product product) {
        return view(product, stock.find(product.sku()), false);
    }

    private ProductView view(Product product, @Nullable Stock counts, boolean withStock) {
        return ProductView.of(product, shop, counts, withStock, null);
    }
}
