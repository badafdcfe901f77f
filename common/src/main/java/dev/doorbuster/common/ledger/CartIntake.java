package dev.doorbuster.common.ledger;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.catalogue.ListSizes;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Stores carts' orders with their units and their uses of promotions, within the caller's transaction. */
@Component
public class CartIntake {
    private final OrderBatches orders;
    private final CartStock stock;
    private final PromotionUses uses;
    private final Clock clock;
    private final EventLog events;

    CartIntake(OrderBatches orders, CartStock stock, PromotionUses uses, Clock clock, EventLog events) {
        this.orders = orders;
        this.stock = stock;
        this.uses = uses;
        this.clock = clock;
        this.events = events;
    }

    /**
     * An order that has been priced, and is yet to be stored.
     *
     * @param singleUseCodes those by which the order gets some of its promotions
     * @param shippingAddress as JSON
     */
    public record Draft(
            String id,
            String buyerId,
            List<OrderLine> lines,
            List<String> promotionIds,
            String currency,
            Duration paymentWindow,
            List<String> singleUseCodes,
            long shippingFee,
            @Nullable String shippingAddress,
            @Nullable AsBought asBought) {
        /** A draft with no single-use code, no shipping and no record of what was bought. */
        public Draft(
                String id,
                String buyerId,
                List<OrderLine> lines,
                List<String> promotionIds,
                String currency,
                Duration paymentWindow) {
            this(id, buyerId, lines, promotionIds, currency, paymentWindow, List.of(), 0, null, null);
        }

        /** About how many characters the order's lines and promotions have as JSON. */
        public int estimatedLength() {
            int length = 200 * lines.size() + 100 * promotionIds.size();
            if (asBought != null) {
                for (AsBought.Name name : asBought.names().values()) {
                    length += name.title().length()
                            + String.valueOf(name.merchantSku()).length()
                            + ListSizes.jsonLength(name.options());
                }
                for (AsBought.Promotion promotion : asBought.promotions()) {
                    length += promotion.name().length();
                }
            }
            return length;
        }
    }

    /** Raises {@code INSUFFICIENT_STOCK} or {@code PROMOTION_EXHAUSTED} unless it can have everything. */
    public Order store(Draft draft) {
        return storeAll(List.of(draft)).only();
    }

    /** Judges each draft against what the drafts before it have left. One that is refused changes nothing. */
    public Outcomes<Order> storeAll(List<Draft> drafts) {
        Map<String, Long> available = stock.lockAvailable(drafts.stream()
                .flatMap(draft -> draft.lines().stream())
                .map(OrderLine::sku)
                .collect(Collectors.toSet()));
        PromotionUses.Locked promotions = uses.lock(
                drafts.stream()
                        .flatMap(draft -> draft.promotionIds().stream())
                        .distinct()
                        .toList(),
                drafts.stream()
                        .flatMap(draft -> draft.singleUseCodes().stream())
                        .toList());
        long nowMs = clock.millis();
        Outcomes<Order> outcomes = Outcomes.of(drafts).each(draft -> {
            draft.lines().forEach(line -> requireUnits(line, available.get(line.sku())));
            promotions.take(draft.id(), draft.buyerId(), draft.promotionIds(), draft.singleUseCodes());
            draft.lines().forEach(line -> available.merge(line.sku(), (long) -line.quantity(), Long::sum));
            return toOrder(draft, nowMs);
        });
        List<Order> placed = outcomes.values();
        stock.move(
                placed, order -> order.status() == OrderStatus.PAID ? Movement.CHECKED_OUT_FREE : Movement.CHECKED_OUT);
        promotions.store();
        orders.insert(placed, 0);
        events.created(placed, null);
        return outcomes;
    }

    private static void requireUnits(OrderLine line, @Nullable Long available) {
        if (available == null) {
            throw Problem.notFound("product").about(line.sku(), 0L).raise();
        }
        if (available < line.quantity()) {
            throw StockLedger.insufficient(line.sku(), available, line.quantity())
                    .raise();
        }
    }

    private static Order toOrder(Draft draft, long nowMs) {
        boolean free = draft.shippingFee() == 0 && draft.lines().stream().allMatch(line -> line.total() == 0);
        return new Order(
                0,
                draft.id(),
                Ids.CART,
                draft.buyerId(),
                free ? OrderStatus.PAID : OrderStatus.PENDING_PAYMENT,
                null,
                "",
                0,
                0,
                draft.shippingFee(),
                draft.currency(),
                draft.shippingAddress(),
                free ? null : nowMs + draft.paymentWindow().toMillis(),
                free ? nowMs : null,
                nowMs,
                nowMs,
                JsonMapper.shared().writeValueAsString(draft.lines()),
                draft.asBought() == null ? null : JsonMapper.shared().writeValueAsString(draft.asBought()),
                null,
                0,
                null);
    }
}
