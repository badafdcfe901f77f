package dev.doorbuster.order.refund;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.export.Exports;
import dev.doorbuster.order.order.Rehearsals;
import jakarta.validation.Valid;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/admin")
record RefundRoutes(RefundTable refunds, RequestRefund requests, Exports exports, RefundSheet sheet) {
    @PostMapping("/orders/{id}/refunds")
    @ResponseStatus(HttpStatus.CREATED)
    Refund request(
            @PathVariable String id, Caller admin, IdempotencyKey key, @Valid @RequestBody RefundRequest request) {
        return requests.request(id, admin, key, request);
    }

    @PostMapping("/refunds/{id}/retry")
    Refund retry(@PathVariable String id) {
        return requests.retry(id);
    }

    @GetMapping("/refunds")
    @Nullable
    Page<Refund> list(
            @RequestParam(required = false) @Nullable String orderId,
            @RequestParam(required = false) Refund.@Nullable Status status,
            @RequestParam(required = false) @Nullable Boolean rehearsal,
            PageQuery first)
            throws IOException {
        return exports.pageOrCsv(
                first,
                page -> page.fetch(
                        Rehearsals.<Refund>filter(rehearsal)
                                .eq(StringUtils.hasLength(orderId), "order_id", orderId)
                                .eq(status != null, "status", status),
                        refunds::select,
                        Refund::seq),
                sheet.sheet());
    }
}
