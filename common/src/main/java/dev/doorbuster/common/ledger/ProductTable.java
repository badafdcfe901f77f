package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
public interface ProductTable {
    @Select("SELECT * FROM products WHERE sku = #{sku}")
    @Nullable
    Product find(String sku);

    @Select("SELECT * FROM products ${ew.customSqlSegment}")
    List<Product> select(@Param("ew") QueryWrapper<Product> query);

    @Insert("""
            INSERT INTO products (sku, title, price, description, image_url, category, active, sale_only)
            VALUES (#{sku}, #{title}, #{price}, #{description}, #{imageUrl}, #{category}, #{active}, #{saleOnly})""")
    void insert(Product product);

    @Update("""
            UPDATE products SET title = #{title}, price = #{price}, description = #{description},
                image_url = #{imageUrl}, category = #{category}, active = #{active}, sale_only = #{saleOnly}
            WHERE sku = #{sku}""")
    int replace(Product product);
}
