package dev.doorbuster.order.export;

import dev.doorbuster.common.export.CsvDownloads;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers a list with one page of JSON or, if the caller prefers CSV, with all pages, one in memory at a time. */
@Component
public class Exports {
    private static final String PAGE = "1000";

    private final CsvDownloads downloads = new CsvDownloads();
    private final HttpServletRequest request;
    private final HttpServletResponse response;

    /** Spring injects proxies that reach the calling thread's request and response. */
    Exports(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    /** Returns null once it has written the CSV itself. It refuses a query parameter that the calling route lacks. */
    public <T> @Nullable Page<T> pageOrCsv(PageQuery page, Function<PageQuery, Page<T>> list, Sheet<T> sheet)
            throws IOException {
        KnownParameters.require(request);
        if (!CsvDownloads.isPreferred(request)) {
            return list.apply(page);
        }
        downloads.send(
                request,
                response,
                sheet.name(),
                sheet.columns(),
                cursor -> list.apply(PageQuery.of(PAGE, cursor)),
                (item, decimalMark) -> sheet.rows().apply(item).stream()
                        .map(row -> Arrays.stream(row)
                                .map(value -> Cells.of(value, decimalMark))
                                .toList())
                        .toList());
        return null;
    }
}
