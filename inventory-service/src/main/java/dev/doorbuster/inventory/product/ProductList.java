package dev.doorbuster.inventory.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.inventory.search.Hit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Results;
import org.apache.ibatis.annotations.Select;

/** Reads a page of products. A thousand long descriptions would not fit the heap, so a page may end early. */
@Mapper
interface ProductList extends BaseMapper<Product> {
    int ROWS_PER_QUERY = 50;
    int PAGE_CHARACTERS = 500_000;

    /** Reads the plain list, newest first. */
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

    /** Reads the products that a search has found. One that has been hidden since is left out for the public. */
    default Page<Product> page(Page<Hit> found, boolean onlyActive) {
        List<Hit> hits = found.items();
        List<Product> rows = new ArrayList<>();
        long characters = 0;
        for (int from = 0; from < hits.size(); from += ROWS_PER_QUERY) {
            if (characters >= PAGE_CHARACTERS) {
                return new Page<>(rows, hits.get(from - 1).cursor());
            }
            List<Long> seqs =
                    hits.stream().skip(from).limit(ROWS_PER_QUERY).map(Hit::seq).toList();
            List<Product> step = new ArrayList<>(selectBySeq(listed(seqs)));
            step.removeIf(product -> onlyActive && !product.active());
            step.sort(Comparator.comparingInt(product -> seqs.indexOf(product.seq())));
            rows.addAll(step);
            characters += step.stream().mapToInt(ProductList::characters).sum();
        }
        return new Page<>(rows, found.nextCursor());
    }

    record Variant(long seq, String title, boolean inStock) {}

    default Map<Long, Variant> variants(List<Long> seqs) {
        return selectVariants(listed(seqs)).stream().collect(Collectors.toMap(Variant::seq, variant -> variant));
    }

    @Select("SELECT * FROM products WHERE seq IN (${seqs})")
    // Spelt out, since MyBatis would match columns to parameters again for every row. Imports use it too.
    @Results(id = "product")
    @Arg(column = "seq", javaType = long.class)
    @Arg(column = "sku", javaType = String.class)
    @Arg(column = "title", javaType = String.class)
    @Arg(column = "price", javaType = long.class)
    @Arg(column = "description", javaType = String.class)
    @Arg(column = "image_url", javaType = String.class)
    @Arg(column = "category", javaType = String.class)
    @Arg(column = "active", javaType = boolean.class)
    @Arg(column = "sale_only", javaType = boolean.class)
    @Arg(column = "merchant_sku", javaType = String.class)
    @Arg(column = "shipping_profile", javaType = String.class)
    @Arg(column = "per_buyer_limit", javaType = Integer.class)
    @Arg(column = "variant_group", javaType = String.class)
    @Arg(column = "variant_options", javaType = String.class)
    @Arg(column = "more_categories", javaType = String.class)
    List<Product> selectBySeq(@Param("seqs") String seqs);

    @Select("""
            SELECT p.seq, p.title, s.available > 0 AS in_stock
            FROM products p STRAIGHT_JOIN stock s ON s.sku = p.sku WHERE p.seq IN (${seqs})""")
    @Arg(column = "seq", javaType = long.class)
    @Arg(column = "title", javaType = String.class)
    @Arg(column = "in_stock", javaType = boolean.class)
    List<Variant> selectVariants(@Param("seqs") String seqs);

    /** Numbers are safe in a statement's text, and MyBatis would take longer to bind them than MySQL to find the rows. */
    private static String listed(List<Long> seqs) {
        return seqs.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static int characters(Product product) {
        return Stream.of(product.description(), product.imageUrl(), product.variantOptions(), product.moreCategories())
                .mapToInt(text -> Objects.toString(text, "").length())
                .sum();
    }
}
