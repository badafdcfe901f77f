package dev.doorbuster.order.codes;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.export.Exports;
import dev.doorbuster.order.export.Sheet;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record CodeRoutes(JdbcTemplate jdbc, Exports exports) {
    private static final Sheet<Code> SHEET = new Sheet<>(
            "codes",
            List.of("code", "used", "orderId"),
            each -> List.<@Nullable Object[]>of(new @Nullable Object[] {each.code(), each.used(), each.orderId()}));

    record Code(
            @JsonIgnore long seq,
            String code,
            boolean used,
            @Nullable String orderId) {}

    @GetMapping("/api/v1/admin/promotions/{id}/codes")
    @Nullable
    Page<Code> list(@PathVariable String id, PageQuery first) throws IOException {
        long promotionSeq =
                jdbc.queryForList("SELECT seq FROM promotions WHERE id = ? AND NOT deleted", Long.class, id).stream()
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("promotion").raise());
        return exports.pageOrCsv(first, page -> page.of(newest(promotionSeq, page), Code::seq), SHEET);
    }

    private List<Code> newest(long promotionSeq, PageQuery page) {
        return jdbc.query(
                """
                SELECT seq, code, order_id IS NOT NULL, order_id FROM promotion_codes FORCE INDEX (by_promotion)
                WHERE promotion_seq = ? AND seq < ? ORDER BY seq DESC LIMIT ?""",
                (row, index) -> new Code(row.getLong(1), row.getString(2), row.getBoolean(3), row.getString(4)),
                promotionSeq,
                page.beforeSeq(),
                page.limit() + 1);
    }
}
