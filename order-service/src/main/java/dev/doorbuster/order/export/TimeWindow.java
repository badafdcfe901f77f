package dev.doorbuster.order.export;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;

/** The query parameters {@code from} and {@code to}. The window includes its start, and not its end. */
public record TimeWindow(long fromMs, long toMs) {
    public static final TimeWindow ALWAYS = new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE);

    /** Either may be left out. Raises a 400 that names the parameter at fault. */
    public static TimeWindow of(@Nullable String from, @Nullable String to) {
        TimeWindow window = new TimeWindow(epochMs("from", from, ALWAYS.fromMs), epochMs("to", to, ALWAYS.toMs));
        if (window.toMs < window.fromMs) {
            throw Problem.invalid("to must not be before from").raise();
        }
        return window;
    }

    public boolean isBounded() {
        return !equals(ALWAYS);
    }

    private static long epochMs(String name, @Nullable String time, long otherwise) {
        if (!StringUtils.hasLength(time)) {
            return otherwise;
        }
        try {
            // An offset's plus sign that was not percent-encoded arrives as a space.
            return StrictJson.MAPPER
                    .convertValue(time.replace(' ', '+'), Instant.class)
                    .toEpochMilli();
        } catch (JacksonException | IllegalArgumentException e) {
            throw Problem.invalid(name + " must be an RFC 3339 time with an offset, such as 2030-06-18T00:00:00Z")
                    .raise();
        }
    }
}
