package dev.doorbuster.common.web;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.problem.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Newest first, by a table's ascending {@code seq}: rows added meanwhile never shift a later page. */
public record PageQuery(int limit, long beforeSeq) {
    /** A page of large rows ends early once it has this much text, so that many such pages at once fit the heap. */
    public static final int MAX_BYTES = 2 * 1024 * 1024;

    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1000;

    public static PageQuery of(@Nullable String limit, @Nullable String cursor) {
        int size = limit == null ? DEFAULT_LIMIT : limit.matches("\\d{1,4}") ? Integer.parseInt(limit) : 0;
        if (size < 1 || size > MAX_LIMIT) {
            throw Problem.invalid("limit must be a whole number from 1 to " + MAX_LIMIT)
                    .raise();
        }
        if (cursor == null || cursor.isEmpty()) {
            return new PageQuery(size, Long.MAX_VALUE);
        }
        if (!cursor.matches("\\d{1,18}")) {
            throw Problem.invalid("cursor must be the nextCursor of an earlier page")
                    .raise();
        }
        return new PageQuery(size, Long.parseLong(cursor));
    }

    public <T> Page<T> fetch(QueryWrapper<T> filter, Function<QueryWrapper<T>, List<T>> select, ToLongFunction<T> seq) {
        return of(select.apply(filter.lt("seq", beforeSeq).orderByDesc("seq").last("LIMIT " + (limit + 1))), seq);
    }

    /** From the newest rows before the cursor, one more than the limit. */
    public <T> Page<T> of(List<T> rows, ToLongFunction<T> seq) {
        if (rows.size() <= limit) {
            return new Page<>(rows, null);
        }
        return new Page<>(rows.subList(0, limit), Long.toString(seq.applyAsLong(rows.get(limit - 1))));
    }
}
