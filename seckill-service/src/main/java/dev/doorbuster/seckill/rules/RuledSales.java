package dev.doorbuster.seckill.rules;

import dev.doorbuster.common.ledger.Sale;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Kept for programs that call it. The service itself asks {@code RunningSales}. */
@Mapper
public interface RuledSales {

    @Select("SELECT * FROM sales WHERE phase IN ('ACTIVE', 'PAUSED') AND starts_ms <= #{atMs} AND rules IS NOT NULL")
    List<Sale> running(long atMs);
}
