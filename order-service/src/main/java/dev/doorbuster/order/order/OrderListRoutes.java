package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.export.Exports;
import dev.doorbuster.order.export.TimeWindow;
import dev.doorbuster.order.search.SearchOrders;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The admins' list of orders, which is also their search and their export. */
@RestController
record OrderListRoutes(ListOrders list, SearchOrders search, Exports exports, OrderViews views) {
    private static final String INCOMPLETE = "X-Search-Incomplete";

    @GetMapping("/api/v1/admin/orders")
    @Nullable
    Page<OrderView> list(
            @RequestParam(required = false) @Nullable String saleId,
            @RequestParam(required = false) @Nullable OrderStatus status,
            @RequestParam(required = false) @Nullable String buyerId,
            @RequestParam(required = false) @Nullable String q,
            @RequestParam(required = false) @Nullable String from,
            @RequestParam(required = false) @Nullable String to,
            @RequestParam(required = false) @Nullable Boolean shipped,
            PageQuery first,
            HttpServletResponse response)
            throws IOException {
        TimeWindow created = TimeWindow.of(from, to);
        SearchOrders.Match match = q == null || q.isBlank() ? null : search.match(q);
        if (match != null && !match.complete()) {
            response.setHeader(INCOMPLETE, "true");
        }
        var filter = new ListOrders.Filter(
                StringUtils.hasLength(saleId) ? saleId : null,
                status,
                StringUtils.hasLength(buyerId) ? buyerId : null,
                shipped,
                created.isBounded() ? created : null,
                match);
        return exports.pageOrCsv(first, page -> views.forAdmin(list.page(filter, page)), OrderSheet.SHEET);
    }
}
