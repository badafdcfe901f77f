package dev.doorbuster.inventory.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.ibatis.annotations.Mapper;

/** Lists products, newest first. A thousand long descriptions would not fit the heap, so a page may end early. */
@Mapper
interface ProductList extends BaseMapper<Product> {
    int ROWS_PER_QUERY = 50;
    int PAGE_CHARACTERS = 500_000;

    default Page<Product> page(PageQuery query, boolean onlyActive) {
        List<Product> rows = new ArrayList<>();
        long characters = 0;
        for (long beforeSeq = query.beforeSeq();
                ;
                beforeSeq = rows.get(rows.size() - 1).seq()) {
            PageQuery step = new PageQuery(Math.min(ROWS_PER_QUERY, query.limit() - rows.size()), beforeSeq);
            QueryWrapper<Product> older = new QueryWrapper<Product>()
                    .eq(onlyActive, "active", true)
                    .lt("seq", beforeSeq)
                    .orderByDesc("seq");
            // One row more shows whether another page follows, so the rows need not be counted.
            Page<Product> found = step.of(selectList(PageDTO.of(1, step.limit() + 1L, false), older), Product::seq);
            rows.addAll(found.items());
            characters +=
                    found.items().stream().mapToInt(ProductList::characters).sum();
            if (found.nextCursor() == null || rows.size() == query.limit() || characters >= PAGE_CHARACTERS) {
                return new Page<>(rows, found.nextCursor());
            }
        }
    }

    private static int characters(Product product) {
        return Objects.toString(product.description(), "").length()
                + Objects.toString(product.imageUrl(), "").length();
    }
}
