package dev.doorbuster.inventory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

/** Runs the comparison with MySQL itself, since an instance would do so only after a minute. */
class CurrentIndexTest extends ShopTest {
    private final CurrentIndex current = new CurrentIndex(
            new ProductChanges(Mysql.jdbc()),
            new IndexReader(Mysql.jdbc()),
            new SearchSettings(null),
            new SimpleMeterRegistry());

    @Test
    void theComparisonKeepsAnIndexThatIsRightAndFindsAnEditThatIsNotInTheLog() {
        Product product = shop.product(1);
        current.get();
        product.change("title", "运动鞋 👟");
        ProductIndex right = current.get().index();
        current.compareWithMysql();
        assertThat(current.get().index()).isSameAs(right);

        String title = Caller.unique("edited");
        Mysql.jdbc().update("UPDATE products SET title = ? WHERE sku = ?", title, product.sku());
        current.compareWithMysql();

        assertThat(current.get().index().products()).map(IndexedProduct::title).contains(SearchText.spaced(title));
    }
}
