package dev.doorbuster.common.ledger;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/**
 * Numbers the changes to promotions. The counter stays locked until the commit, so revisions commit in order, and a
 * reader that asks for the rows above its own revision misses none. Lock it after the promotions' rows.
 */
@Mapper
public interface PromotionRevision {
    @Select("SELECT revision FROM promotion_revision WHERE id = 1")
    long latest();

    @Update("UPDATE promotion_revision SET revision = revision + 1 WHERE id = 1")
    void advance();

    /** Call it within the transaction of the change. */
    default long next() {
        advance();
        return latest();
    }
}
