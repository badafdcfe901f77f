package dev.doorbuster.order.events;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record EventRoutes(Feed feed, AddLines lines) {
    private static final String FROM_NOW_ON = "now";

    @GetMapping("/api/v1/admin/events")
    Page<Event> list(
            @RequestParam(required = false) @Nullable String limit, @RequestParam(defaultValue = "0") String cursor) {
        boolean fromNow = cursor.equals(FROM_NOW_ON);
        PageQuery page = PageQuery.of(limit, fromNow ? "0" : cursor);
        // We number the new events first, so that a caller who has just made a change finds its event.
        feed.numberSome();
        long end = feed.end();
        long after = fromNow ? end : page.beforeSeq();
        if (after > end) {
            throw Problem.invalid(
                            "cursor lies beyond the end of the feed, " + end + ". Was MySQL restored from a backup?")
                    .raise();
        }
        List<Event> events = lines.toOnePageOf(feed.after(after, page.limit()));
        return new Page<>(events, Long.toString(after + events.size()));
    }
}
