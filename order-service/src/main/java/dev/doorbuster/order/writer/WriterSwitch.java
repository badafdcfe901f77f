package dev.doorbuster.order.writer;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface WriterSwitch {
    /** Holds a shared lock to the end of the transaction, so that pausing waits for the batches under way. */
    @Select("SELECT enabled FROM switches WHERE name = 'writer.paused' LOCK IN SHARE MODE")
    boolean readAndHoldPaused();

    @Update("UPDATE switches SET enabled = #{paused} WHERE name = 'writer.paused'")
    void setPaused(boolean paused);
}
