package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.common.ledger.Order;
import java.util.List;
import org.apache.ibatis.annotations.AutomapConstructor;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** A cart's checkouts, numbered from 1. A row commits with its order, and is marked as swept once the cart is checked. */
@Mapper
public interface CheckoutTable {
    record Checkout(String owner, int n) {}

    default void insert(String owner, int n, String orderId) {
        insertAll(List.of(new Placed(owner, n, orderId)));
    }

    /**
     * Kept for programs that call it.
     *
     * @deprecated use {@link #boughtSince}
     */
    @Deprecated
    @Select("""
            SELECT o.* FROM cart_checkouts c JOIN orders o ON o.id = c.order_id
            WHERE c.owner = #{owner} AND c.n > #{n} ORDER BY c.n""")
    List<Order> ordersAfter(String owner, int n);

    /** Its {@code fingerprint} is a hash of the request, if that had an address. */
    record Placed(
            String owner, int n, String orderId, @Nullable String fingerprint) {
        public Placed(String owner, int n, String orderId) {
            this(owner, n, orderId, null);
        }
    }

    /** Fails with a duplicate key if another checkout has one of the numbers. Sort by owner, to avoid deadlocks. */
    @Insert("""
            <script>INSERT INTO cart_checkouts (owner, n, order_id, fingerprint) VALUES
            <foreach collection="checkouts" item="c" separator=",">(#{c.owner}, #{c.n}, #{c.orderId}, #{c.fingerprint})</foreach></script>""")
    void insertAll(@Param("checkouts") List<Placed> checkouts);

    @Select("SELECT fingerprint FROM cart_checkouts WHERE owner = #{owner} AND order_id = #{orderId} LIMIT 1")
    @Nullable
    String fingerprintOf(String owner, String orderId);

    /** For a checkout that this transaction has inserted, and whose order it has then refused. */
    @Delete("DELETE FROM cart_checkouts WHERE owner = #{owner} AND n = #{n}")
    void delete(Placed checkout);

    record Bought(String owner, @Nullable String cartLines, int n) {
        @AutomapConstructor
        public Bought {}

        /** For a checkout whose number is not known. */
        public Bought(String owner, @Nullable String cartLines) {
            this(owner, cartLines, 0);
        }
    }

    /** The checkouts whose lines have not been subtracted from these carts, oldest first. */
    @Select("""
            <script>SELECT c.owner, o.cart_lines, c.n FROM cart_checkouts c FORCE INDEX (PRIMARY)
            LEFT JOIN orders o ON o.id = c.order_id WHERE
            <foreach collection="carts" item="cart" separator=" OR ">(c.owner = #{cart.owner} AND c.n > #{cart.checkouts})</foreach>
            ORDER BY c.owner, c.n</script>""")
    List<Bought> boughtSince(@Param("carts") List<Cart> carts);

    @Select("SELECT owner, n FROM cart_checkouts WHERE swept = FALSE LIMIT #{limit}")
    List<Checkout> unswept(int limit);

    @Update("""
            <script>
            UPDATE cart_checkouts SET swept = TRUE WHERE
            <foreach collection="checkouts" item="c" separator=" OR ">(owner = #{c.owner} AND n = #{c.n})</foreach>
            </script>""")
    void markSwept(@Param("checkouts") List<Checkout> checkouts);
}
