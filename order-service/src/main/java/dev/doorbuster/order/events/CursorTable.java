package dev.doorbuster.order.events;

import static dev.doorbuster.common.ledger.HeartbeatTable.NOW_MS;

import java.util.Objects;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** How far each receiver has got in the feed, and whose turn it is to send to it. */
@Mapper
interface CursorTable {
    /**
     * The state of one receiver.
     *
     * @param failures how often the next event has failed
     * @param refusals how many of those failures were the receiver's objections to the event itself
     */
    record Cursor(
            long position,
            int failures,
            int refusals,
            @Nullable String lastError) {
        static Cursor at(long position) {
            return new Cursor(position, 0, 0, null);
        }

        Cursor after(Failure failure) {
            int refused = failure.kind() == Failure.Kind.REFUSED ? 1 : 0;
            return new Cursor(position, failures + 1, refusals + refused, failure.message());
        }
    }

    /** A receiver that is new, or newer than a restored backup, starts at the beginning of the feed or at its end. */
    default Cursor of(Receiver receiver) {
        String name = receiver.name();
        Cursor stored = find(name);
        if (stored != null) {
            return stored;
        }
        add(
                name,
                receiver.startsAtTheEnd()
                        ? Objects.requireNonNull(find(FeedTable.NAME)).position()
                        : 0);
        return Objects.requireNonNull(find(name));
    }

    @Select("SELECT position, failures, refusals, last_error FROM event_cursors WHERE name = #{name}")
    @Nullable
    Cursor find(String name);

    /** Whether the receiver is new, is behind the feed, or has an event to replay. An idle shop asks only this. */
    @Select("SELECT COALESCE((SELECT position FROM event_cursors WHERE name = #{name}), -1) < feed.position"
            + " OR EXISTS (SELECT 1 FROM events_set_aside WHERE receiver = #{name} AND replaying)"
            + " FROM event_cursors feed WHERE feed.name = '" + FeedTable.NAME + "'")
    boolean hasWork(String name);

    @Insert("INSERT INTO event_cursors (name, position) VALUES (#{name}, #{position})"
            + " ON DUPLICATE KEY UPDATE name = name")
    void add(String name, long position);

    @Delete("DELETE FROM event_cursors WHERE name = #{name}")
    void remove(String name);

    /** Returns 0 while another instance has the turn, and during the pause after a failure. */
    @Update("UPDATE event_cursors SET busy_until_ms = " + NOW_MS + " + #{forMs}"
            + " WHERE name = #{name} AND GREATEST(busy_until_ms, retry_at_ms) <= " + NOW_MS)
    int takeTurn(String name, long forMs);

    /** The position never goes back, because a slow instance may report after the one that took over from it. */
    @Update("UPDATE event_cursors SET position = #{cursor.position}, failures = #{cursor.failures},"
            + " refusals = #{cursor.refusals}, last_error = #{cursor.lastError}, busy_until_ms = 0,"
            + " retry_at_ms = " + NOW_MS + " + #{pauseMs} WHERE name = #{name} AND position <= #{cursor.position}")
    void endTurn(String name, Cursor cursor, long pauseMs);

    @Update("UPDATE event_cursors SET retry_at_ms = 0, last_error = NULL WHERE name = #{name}")
    void endPause(String name);

    @Update("UPDATE event_cursors SET position = #{position}, failures = 0, refusals = 0, last_error = NULL,"
            + " retry_at_ms = 0 WHERE name = #{name} AND position < #{position}")
    void skipTo(String name, long position);
}
