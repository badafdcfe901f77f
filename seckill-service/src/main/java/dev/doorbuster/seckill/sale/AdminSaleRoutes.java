package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/v1/admin/sales")
record AdminSaleRoutes(
        CreateSale create,
        ControlSale control,
        AdjustSale adjust,
        ShowSales show,
        EditSale edit,
        AwaitGateways gateways) {
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    SaleView create(
            Caller admin, IdempotencyKey key, @Valid @RequestBody SaleRequest request, HttpServletResponse response) {
        return read(create.create(admin, key, request), response);
    }

    @GetMapping
    Page<SaleView> list(
            @RequestParam(required = false) @Nullable String campaign,
            @RequestParam(required = false) SaleView.@Nullable State state,
            @RequestParam(required = false) @Nullable String sku,
            @RequestParam(required = false) @Nullable Boolean ended,
            PageQuery page) {
        if (StringUtils.hasLength(sku)) {
            Sku.require(sku);
        }
        return show.list(new ShowSales.Filter(campaign, state, sku, ended), page, true);
    }

    /** With a {@code ResponseEntity}, Spring would answer 304 to this tag, although units may have been sold. */
    @GetMapping("/{id}")
    SaleView read(@PathVariable String id, HttpServletResponse response) {
        ShowSales.Tagged sale = show.forAdmin(id);
        response.setHeader(HttpHeaders.ETAG, sale.tag());
        return sale.view();
    }

    @PatchMapping("/{id}")
    SaleView edit(
            @PathVariable String id,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            HttpServletResponse response)
            throws InterruptedException {
        edit.edit(id, patch, ifMatch);
        boolean mayHaveOpened = patch.hasNonNull("earlyAccess")
                || patch.hasNonNull("queueOpensAt")
                || (patch.has("startsAt") && show.forAdmin(id).view().state() != SaleView.State.SCHEDULED);
        if (mayHaveOpened) {
            gateways.awaitEarlierStart(id);
        }
        gateways.await(List.of(id));
        return read(id, response);
    }

    @PostMapping("/{id}/pause")
    SaleView pause(@PathVariable String id) throws InterruptedException {
        control.setPaused(id, true);
        return readOnceApplied(id);
    }

    @PostMapping("/{id}/resume")
    SaleView resume(@PathVariable String id) throws InterruptedException {
        control.setPaused(id, false);
        return readOnceApplied(id);
    }

    @PostMapping("/{id}/end")
    SaleView end(@PathVariable String id) throws InterruptedException {
        control.end(id);
        return readOnceApplied(id);
    }

    @PostMapping("/{id}/adjustments")
    SaleView adjust(
            @PathVariable String id, Caller admin, IdempotencyKey key, @Valid @RequestBody AdjustSale.Request request)
            throws InterruptedException {
        adjust.adjust(id, admin, key, request);
        return readOnceApplied(id);
    }

    private SaleView readOnceApplied(String saleId) throws InterruptedException {
        gateways.await(List.of(saleId));
        return show.forAdmin(saleId).view();
    }
}
