package dev.doorbuster.seckill.draw;

import dev.doorbuster.common.request.Ids;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
public interface DrawTable {
    /** A sale that has had a seed keeps it, since its hash has been published. */
    default void commitToSeed(String saleId) {
        insertUnlessThere(saleId, Ids.random(Ids.random("")));
    }

    @Insert(
            "INSERT INTO draws (sale_id, seed, step) VALUES (#{saleId}, #{seed}, 'OPEN') ON DUPLICATE KEY UPDATE sale_id = sale_id")
    void insertUnlessThere(String saleId, String seed);

    @Select("SELECT * FROM draws WHERE sale_id = #{saleId}")
    Draw get(String saleId);

    /** Returns null while another instance is working on the draw. */
    @Select("SELECT * FROM draws WHERE sale_id = #{saleId} AND step = #{step} FOR UPDATE SKIP LOCKED")
    @Nullable
    Draw lockIfFree(String saleId, Draw.Step step);

    @Update("UPDATE draws SET step = #{step} WHERE sale_id = #{saleId}")
    void setStep(String saleId, Draw.Step step);

    @Update("UPDATE draws SET list_hash = #{listHash} WHERE sale_id = #{saleId}")
    void setListHash(String saleId, String listHash);

    @Update("UPDATE draws SET beacon = #{beacon} WHERE sale_id = #{saleId} AND beacon IS NULL")
    void setBeaconOnce(String saleId, String beacon);
}
