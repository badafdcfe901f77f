package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.Wrapper;
import com.baomidou.mybatisplus.core.mapper.Mapper;
import java.util.List;
import org.apache.ibatis.annotations.Param;
import org.jspecify.annotations.Nullable;

/**
 * The reads that MyBatis-Plus generates for a table. Unlike its {@code BaseMapper}, this offers no write that could skip a
 * guard. A table that wants the generated {@code insert} or {@code updateById} declares that method, without SQL.
 */
public interface PlainReads<T> extends Mapper<T> {
    @Nullable
    T selectById(String id);

    List<T> selectList(@Param("ew") Wrapper<T> query);
}
