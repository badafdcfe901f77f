package dev.doorbuster.order.shippingprofile;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Admins' changes to shipping profiles. */
@Mapper
interface ProfileTable {
    /** Also waits for the saves of products and sales that name a profile. Checkouts take no lock, and go on. */
    @Select("SELECT name FROM shipping_profiles ORDER BY name FOR UPDATE")
    List<String> lockAll();

    @Select("SELECT COUNT(*) FROM shipping_profiles")
    int count();

    @Insert(
            "INSERT INTO shipping_profiles (name, rates) VALUES (#{name}, #{rates}) ON DUPLICATE KEY UPDATE rates = #{rates}")
    void save(String name, String rates);

    @Delete("DELETE FROM shipping_profiles WHERE name = #{name}")
    void delete(String name);

    @Select("SELECT sku FROM products WHERE shipping_profile = #{name} LIMIT 1")
    @Nullable
    String productNaming(String name);

    /** A sale needs its profile for as long as one of its buyers can still give an address and pay. */
    @Select("""
            SELECT id FROM sales s WHERE shipping_profile = #{name} AND (phase <> 'SETTLED'
                OR EXISTS (SELECT 1 FROM orders WHERE sale_id = s.id AND status = 'PENDING_PAYMENT')) LIMIT 1""")
    @Nullable
    String saleNeeding(String name);
}
