package dev.doorbuster.inventory.stock;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.JournalEntry;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/admin/products/{sku}")
record StockRoutes(StockTable stock, Movements movements, StockLedger ledger, Idempotency idempotency) {
    @Mapper
    interface Movements extends BaseMapper<JournalEntry> {}

    record Adjustment(
            @NotNull @Min(-Bounds.UNITS) @Max(Bounds.UNITS) Integer delta,
            @NotBlank @Size(max = 255) String reason) {}

    @PostMapping("/adjustments")
    Stock adjust(@PathVariable String sku, Caller admin, IdempotencyKey key, @Valid @RequestBody Adjustment request) {
        if (request.delta() == 0) {
            throw Problem.invalid("delta must not be 0").raise();
        }
        return read(idempotency.once(admin, "products/" + sku + "/adjustments", key, request, () -> {
            ledger.adjust(sku, request.delta(), request.reason());
            return sku;
        }));
    }

    @GetMapping("/stock")
    Stock read(@PathVariable String sku) {
        Stock counts = stock.find(sku);
        if (counts == null) {
            throw Problem.notFound("product").raise();
        }
        return counts;
    }

    @GetMapping("/movements")
    Page<MovementView> movements(@PathVariable String sku, PageQuery page) {
        QueryWrapper<JournalEntry> older = new QueryWrapper<JournalEntry>()
                .eq("sku", read(sku).sku())
                .lt("seq", page.beforeSeq())
                .orderByDesc("seq");
        List<JournalEntry> rows = movements.selectList(PageDTO.of(1, page.limit() + 1L, false), older);
        return page.of(rows, JournalEntry::seq).map(MovementView::of);
    }
}
