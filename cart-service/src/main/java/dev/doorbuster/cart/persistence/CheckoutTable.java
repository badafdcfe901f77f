package dev.doorbuster.cart.persistence;

import dev.doorbuster.common.ledger.Order;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** A cart's checkouts, numbered from 1. Each row commits with its order. */
@Mapper
public interface CheckoutTable {
    record Checkout(String owner, int n) {}

    /** Fails with a duplicate key if another checkout of the same cart came first. */
    @Insert("INSERT INTO cart_checkouts (owner, n, order_id) VALUES (#{owner}, #{n}, #{orderId})")
    void insert(String owner, int n, String orderId);

    @Select("""
            SELECT o.* FROM cart_checkouts c JOIN orders o ON o.id = c.order_id
            WHERE c.owner = #{owner} AND c.n > #{n} ORDER BY c.n""")
    List<Order> ordersAfter(String owner, int n);

    @Select("SELECT owner, n FROM cart_checkouts WHERE swept = FALSE LIMIT #{limit}")
    List<Checkout> unswept(int limit);

    @Update("""
            <script>
            UPDATE cart_checkouts SET swept = TRUE WHERE
            <foreach collection="checkouts" item="c" separator=" OR ">(owner = #{c.owner} AND n = #{c.n})</foreach>
            </script>""")
    void markSwept(@Param("checkouts") List<Checkout> checkouts);
}
