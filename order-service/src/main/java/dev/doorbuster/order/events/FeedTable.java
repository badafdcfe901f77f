package dev.doorbuster.order.events;

import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.HeartbeatTable;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface FeedTable {
    record Unnumbered(long seq, int size) {}

    record Batch(long lastPosition, int size, long atMs, String events) {}

    record Cursor(long position, long busyUntilMs, int failures) {}

    @Select(
            "SELECT seq, size FROM event_batches FORCE INDEX (by_position) WHERE last_position IS NULL ORDER BY seq LIMIT #{limit}")
    List<Unnumbered> unnumbered(int limit);

    @Update("""
            <script>UPDATE event_batches SET last_position = CASE seq
            <foreach collection='positions' index='seq' item='position'>WHEN #{seq} THEN #{position} </foreach> END
            WHERE seq IN <foreach collection='positions' index='seq' open='(' separator=',' close=')'>#{seq}</foreach>
            </script>""")
    int number(@Param("positions") Map<Long, Long> positions);

    @Select("SELECT last_position, size, at_ms, events FROM event_batches FORCE INDEX (by_position)"
            + " WHERE last_position > #{after} AND last_position < #{upTo} + " + EventLog.MOST_IN_A_ROW
            + " AND last_position - size < #{upTo} ORDER BY last_position")
    List<Batch> between(long after, long upTo);

    @Select("SELECT position, busy_until_ms, failures FROM event_cursors WHERE name = #{name}")
    Cursor cursor(String name);

    @Select("SELECT position FROM event_cursors WHERE name = #{name} FOR UPDATE")
    long lock(String name);

    /** Returns 0 while the cursor is busy. */
    @Update("UPDATE event_cursors SET busy_until_ms = " + HeartbeatTable.NOW_MS
            + " + #{forMs} WHERE name = #{name} AND busy_until_ms <= " + HeartbeatTable.NOW_MS)
    int reserve(String name, long forMs);

    /** The position never goes back, because a slow instance may report after the one that took over from it. */
    @Update(
            "UPDATE event_cursors SET position = GREATEST(position, #{position}), failures = #{failures}, busy_until_ms = "
                    + HeartbeatTable.NOW_MS + " + #{pauseMs} WHERE name = #{name}")
    void advance(String name, long position, int failures, long pauseMs);
}
