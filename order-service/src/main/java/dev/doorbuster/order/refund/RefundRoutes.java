package dev.doorbuster.order.refund;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RefundRoutes {
    private final RefundTable refunds;

    RefundRoutes(RefundTable refunds) {
        this.refunds = refunds;
    }

    @GetMapping("/api/v1/admin/refunds")
    Page<Refund> list(
            @RequestParam(required = false) @Nullable String orderId,
            @RequestParam(required = false) Refund.@Nullable Status status,
            PageQuery page) {
        QueryWrapper<Refund> filter = new QueryWrapper<Refund>()
                .eq(StringUtils.hasLength(orderId), "order_id", orderId)
                .eq(status != null, "status", status);
        return page.fetch(filter, refunds::select, Refund::seq);
    }
}
