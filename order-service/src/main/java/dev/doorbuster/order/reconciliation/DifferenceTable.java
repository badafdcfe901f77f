package dev.doorbuster.order.reconciliation;

import static dev.doorbuster.order.provider.ProviderPaymentTable.IN_IDS;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.order.provider.PaymentMethod;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface DifferenceTable {
    /** For each provider. Further differences are counted, and not stored. */
    int MOST_OPEN = 1000;

    /** One side can still catch up with the other. An amount never changes, and what is unknown stays unknown. */
    String MENDABLE = "kind IN ('PAID_ONLY_THERE', 'PAID_ONLY_HERE', 'REFUNDED_ONLY_THERE', 'REFUNDED_ONLY_HERE')";

    @Select("SELECT * FROM differences ${ew.customSqlSegment}")
    List<Difference> select(@Param("ew") QueryWrapper<Difference> query);

    @Select("SELECT COUNT(*) FROM differences WHERE method = #{method} AND dismissed = FALSE")
    int countOpen(PaymentMethod method);

    @Select("SELECT subject FROM differences WHERE method = #{method} AND dismissed = FALSE AND " + MENDABLE)
    List<String> mendableSubjects(PaymentMethod method);

    /** Also if it is dismissed, so that it does not come back. */
    @Select("SELECT COUNT(*) > 0 FROM differences WHERE id = #{id}")
    boolean has(String id);

    @Insert("""
            INSERT INTO differences (id, method, kind, subject, order_id, provider_ref, amount, currency, booked_amount,
                booked_currency, at_ms)
            VALUES (#{id}, #{method}, #{kind}, #{subject}, #{orderId}, #{providerRef}, #{amount}, #{currency},
                #{bookedAmount}, #{bookedCurrency}, #{atMs})
            ON DUPLICATE KEY UPDATE id = id""")
    void add(Difference difference);

    @Delete("DELETE FROM differences WHERE subject = #{subject} AND " + MENDABLE)
    void deleteMended(String subject);

    @Update("<script>UPDATE differences SET dismissed = TRUE WHERE id" + IN_IDS + "</script>")
    int dismiss(@Param("ids") List<String> ids);
}
