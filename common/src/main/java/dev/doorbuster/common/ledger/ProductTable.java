package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.jspecify.annotations.Nullable;

@Mapper
public interface ProductTable extends PlainReads<Product> {
    default @Nullable Product find(String sku) {
        return selectById(sku);
    }

    default List<Product> select(QueryWrapper<Product> query) {
        return selectList(query);
    }

    void insert(Product product);

    default int replace(Product product) {
        return updateById(product);
    }

    int updateById(@Param("et") Product product);
}
