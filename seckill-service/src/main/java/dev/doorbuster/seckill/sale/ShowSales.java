package dev.doorbuster.seckill.sale;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

@Component
record ShowSales(SaleTable sales, ReadGate gate, Clock clock, Sizes sizes) {
    /** Admins change a campaign seldom, so its answer may be larger than a page. */
    private static final int CAMPAIGN_BYTES = 8 * PageQuery.MAX_BYTES;

    /** As {@link Rules#startsMs}, in SQL. */
    private static final String PUBLIC_START =
            "COALESCE(CAST(JSON_EXTRACT(rules, '$.publicStartsMs') AS SIGNED), starts_ms)";

    /** A sale must meet every condition that is given. An empty text counts as not given. */
    record Filter(
            @Nullable String campaign,
            SaleView.@Nullable State state,
            @Nullable String sku,
            @Nullable Boolean ended) {}

    /** A sale as admins see it, with the {@code ETag} of the very terms that it shows. */
    record Tagged(SaleView view, String tag) {}

    SaleView forPublic(String saleId) {
        Sale sale = sales.get(saleId);
        return viewer(List.of(sale), clock.millis(), false).apply(sale);
    }

    Tagged forAdmin(String saleId) {
        Sale sale = sales.get(saleId);
        List<SaleItem> items = sales.items(saleId);
        long nowMs = clock.millis();
        Map<String, Long> left = leftAtGates(List.of(sale), nowMs).getOrDefault(saleId, Map.of());
        return new Tagged(
                view(sale, items, left, nowMs, true),
                SaleRequest.of(sale, items).tag());
    }

    List<SaleView> forAdmin(List<Sale> all) {
        List<Sale> shown = firstThatFit(all, CAMPAIGN_BYTES);
        return shown.stream().map(viewer(shown, clock.millis(), true)).toList();
    }

    /** Only the gate can tell open from sold out, so a page filtered by either may be short and still have a next. */
    Page<SaleView> list(Filter wanted, PageQuery page, boolean forAdmin) {
        SaleView.State state = wanted.state();
        long nowMs = clock.millis();
        QueryWrapper<Sale> filter = new QueryWrapper<Sale>()
                .eq(StringUtils.hasLength(wanted.campaign()), "campaign", wanted.campaign())
                .apply(
                        StringUtils.hasLength(wanted.sku()),
                        "id IN (SELECT sale_id FROM sale_items WHERE sku = {0})",
                        wanted.sku())
                .eq(!forAdmin, "rehearsal", false);
        if (Boolean.FALSE.equals(wanted.ended())) {
            filter.in("phase", "ACTIVE", "PAUSED").gt("ends_ms", nowMs);
        } else if (Boolean.TRUE.equals(wanted.ended())) {
            keepEnded(filter, nowMs);
        }
        if (state != null) {
            switch (state) {
                case ENDED -> keepEnded(filter, nowMs);
                case PAUSED -> filter.eq("phase", "PAUSED").gt("ends_ms", nowMs);
                case SCHEDULED -> filter.eq("phase", "ACTIVE").apply(PUBLIC_START + " > {0}", nowMs);
                case OPEN, SOLD_OUT, CLOSED ->
                    filter.eq("phase", "ACTIVE")
                            .apply(PUBLIC_START + " <= {0}", nowMs)
                            .gt("ends_ms", nowMs);
            }
        }
        Page<Sale> found = page.fetch(filter, sales::select, Sale::seq);
        List<Sale> shown = firstThatFit(found.items(), PageQuery.MAX_BYTES);
        if (shown.size() < found.items().size()) {
            found = new PageQuery(shown.size(), page.beforeSeq()).of(found.items(), Sale::seq);
        }
        return found.map(viewer(found.items(), nowMs, forAdmin)).filter(view -> state == null || view.state() == state);
    }

    private static void keepEnded(QueryWrapper<Sale> filter, long nowMs) {
        filter.and(ended -> ended.in("phase", "CLOSED", "SETTLED").or().le("ends_ms", nowMs));
    }

    /** A thousand sales of 200 items with long titles and URLs would not fit the heap. At least one sale is shown. */
    private List<Sale> firstThatFit(List<Sale> all, long maxBytes) {
        if (all.size() < 2) {
            return all;
        }
        Map<String, Long> bytesBySale =
                sizes
                        .of(new QueryWrapper<SaleItem>()
                                .in("sale_id", all.stream().map(Sale::id).toList()))
                        .stream()
                        .collect(Collectors.toMap(Size::saleId, Size::bytes));
        int count = 0;
        for (long bytes = 0; count < all.size() && bytes <= maxBytes; count++) {
            bytes += bytesBySale.getOrDefault(all.get(count).id(), 0L);
        }
        return all.subList(0, count);
    }

    private Function<Sale, SaleView> viewer(List<Sale> all, long nowMs, boolean forAdmin) {
        Map<String, List<SaleItem>> items = all.isEmpty()
                ? Map.of()
                : sales
                        .selectItems(new QueryWrapper<SaleItem>()
                                .in("sale_id", all.stream().map(Sale::id).toList()))
                        .stream()
                        .collect(Collectors.groupingBy(SaleItem::saleId));
        Map<String, Map<String, Long>> left = leftAtGates(all, nowMs);
        return sale -> view(
                sale,
                items.getOrDefault(sale.id(), List.of()),
                left.getOrDefault(sale.id(), Map.of()),
                nowMs,
                forAdmin);
    }

    private static SaleView view(
            Sale sale, List<SaleItem> stored, Map<String, Long> left, long nowMs, boolean forAdmin) {
        Rules rules = Rules.of(sale);
        // What is kept for a waiting list is sold out to everyone else. A draw or a queue keeps everything for its
        // tickets.
        List<String> lined = sale.phase() == Sale.Phase.SETTLED || !rules.waitingList() ? List.of() : sale.lined();
        ToLongFunction<SaleItem> unsold = item ->
                lined.contains(item.sku()) ? 0 : left.getOrDefault(item.sku(), item.remaining() + item.returned());
        List<SaleView.Item> items = stored.stream()
                .sorted(Comparator.comparingInt(SaleItem::ordinal))
                .map(item -> view(item, unsold.applyAsLong(item), forAdmin))
                .toList();
        return new SaleView(
                sale.id(),
                items,
                sale.currency(),
                sale.perBuyerLimit(),
                Instant.ofEpochMilli(rules.startsMs(sale)),
                Instant.ofEpochMilli(sale.endsMs()),
                state(sale, rules, nowMs, items),
                sale.campaign(),
                sale.paymentWindowSeconds(),
                sale.shippingFee(),
                sale.needsAddress(),
                sale.shippingProfile(),
                SaleMode.of(sale),
                sale.rehearsal(),
                rules.shownDrawAt(),
                rules.beaconSource(),
                rules.waitingList(),
                rules.proofOfWork(),
                rules.eligibility(),
                rules.household(),
                rules.queueOpensAt(),
                rules.ordersPerSecond(),
                rules.earlyAccess(),
                percentSold(
                        stored.stream().mapToLong(SaleItem::quantity).sum(),
                        stored.stream().mapToLong(unsold).sum()));
    }

    private static int percentSold(long quantity, long unsold) {
        return unsold == 0 ? 100 : (int) (100 * Math.max(0, quantity - unsold) / Math.max(1, quantity));
    }

    private static SaleView.Item view(SaleItem item, long unsold, boolean forAdmin) {
        long quantity = item.quantity();
        return new SaleView.Item(
                item.sku(),
                item.title(),
                item.variantGroup(),
                item.options(),
                item.imageUrl(),
                item.price(),
                item.listPrice(),
                percentSold(quantity, unsold),
                unsold == 0,
                forAdmin ? quantity : null);
    }

    private static SaleView.State state(Sale sale, Rules rules, long nowMs, List<SaleView.Item> items) {
        if (sale.endedAt(nowMs)) {
            return SaleView.State.ENDED;
        }
        if (sale.phase() == Sale.Phase.PAUSED) {
            return SaleView.State.PAUSED;
        }
        if (nowMs < rules.startsMs(sale)) {
            return SaleView.State.SCHEDULED;
        }
        if (items.stream().allMatch(SaleView.Item::soldOut)) {
            return SaleView.State.SOLD_OUT;
        }
        Instant drawAt = rules.shownDrawAt();
        return drawAt != null && nowMs >= drawAt.toEpochMilli() ? SaleView.State.CLOSED : SaleView.State.OPEN;
    }

    /** By sale and SKU. Without Redis, the ledger's counts are near enough for a progress bar. */
    private Map<String, Map<String, Long>> leftAtGates(List<Sale> all, long nowMs) {
        Map<String, Map<String, Long>> left = new HashMap<>();
        try {
            for (Sale sale : all) {
                if (sale.phase() != Sale.Phase.SETTLED && sale.startsMs() <= nowMs) {
                    gate.asItIs(sale.id()).ifPresent(state -> left.put(sale.id(), state.left()));
                }
            }
            return left;
        } catch (DataAccessException redisAway) {
            return Map.of();
        }
    }

    record Size(String saleId, long bytes) {}

    @Mapper
    interface Sizes {
        /** An item's other fields take up to 220 bytes of JSON. */
        @Select("""
                SELECT sale_id, SUM(220 + LENGTH(CONCAT_WS('', title, image_url, variant_group, variant_options))) AS bytes
                FROM sale_items ${ew.customSqlSegment} GROUP BY sale_id""")
        List<Size> of(@Param("ew") QueryWrapper<SaleItem> query);
    }
}
