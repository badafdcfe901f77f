package dev.doorbuster.order.refund;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
public interface RefundTable {
    @Select("SELECT * FROM refunds ${ew.customSqlSegment}")
    List<Refund> select(@Param("ew") QueryWrapper<Refund> query);

    @Insert("""
            INSERT INTO refunds (id, order_id, payment_id, amount, currency, reason, status, created_ms, updated_ms)
            VALUES (#{id}, #{orderId}, #{paymentId}, #{amount}, #{currency}, #{reason}, #{status}, #{createdMs},
                #{createdMs})""")
    void insert(Refund refund);

    /** Events arrive in any order, and money that was sent stays sent. */
    @Update("UPDATE refunds SET status = #{status}, updated_ms = #{nowMs} WHERE id = #{id} AND status <> 'DONE'")
    void closeUnlessDone(String id, Refund.Status status, long nowMs);
}
