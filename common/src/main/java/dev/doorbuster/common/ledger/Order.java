package dev.doorbuster.common.ledger;

import dev.doorbuster.common.request.Ids;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.AutomapConstructor;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * An order for one item of a sale or, with {@code cartLines}, for the lines of a cart. Read what it is for through
 * {@link #lines}. {@code shippingAddress}, {@code cartLines}, {@code asBought}, {@code shipment} and {@code
 * restockedLines} are JSON.
 */
public record Order(
        long seq,
        String id,
        String saleId,
        String buyerId,
        OrderStatus status,
        @Nullable String reason,
        String sku,
        int quantity,
        long unitPrice,
        long shippingFee,
        String currency,
        @Nullable String shippingAddress,
        @Nullable Long payByMs,
        @Nullable Long paidMs,
        long createdMs,
        long updatedMs,
        @Nullable String cartLines,
        @Nullable String asBought,
        @Nullable String shipment,
        int restockedUnits,
        @Nullable String restockedLines) {
    /** The {@code reason} of a paid or refunded order whose units have all gone back. */
    public static final String RESTOCKED = "RESTOCKED";

    @AutomapConstructor
    public Order {}

    /** A cart's order that does not say what it was bought as. */
    public Order(
            long seq,
            String id,
            String saleId,
            String buyerId,
            OrderStatus status,
            @Nullable String reason,
            String sku,
            int quantity,
            long unitPrice,
            long shippingFee,
            String currency,
            @Nullable String shippingAddress,
            @Nullable Long payByMs,
            @Nullable Long paidMs,
            long createdMs,
            long updatedMs,
            @Nullable String cartLines) {
        this(
                seq,
                id,
                saleId,
                buyerId,
                status,
                reason,
                sku,
                quantity,
                unitPrice,
                shippingFee,
                currency,
                shippingAddress,
                payByMs,
                paidMs,
                createdMs,
                updatedMs,
                cartLines,
                null,
                null,
                0,
                null);
    }

    /** A sale's order. */
    public Order(
            long seq,
            String id,
            String saleId,
            String buyerId,
            OrderStatus status,
            @Nullable String reason,
            String sku,
            int quantity,
            long unitPrice,
            long shippingFee,
            String currency,
            @Nullable String shippingAddress,
            @Nullable Long payByMs,
            @Nullable Long paidMs,
            long createdMs,
            long updatedMs) {
        this(
                seq,
                id,
                saleId,
                buyerId,
                status,
                reason,
                sku,
                quantity,
                unitPrice,
                shippingFee,
                currency,
                shippingAddress,
                payByMs,
                paidMs,
                createdMs,
                updatedMs,
                null);
    }

    /** The order once this address is saved. An address can change the fee, and what a promotion has waived of it. */
    public Order withAddress(String addressJson, long fee, @Nullable String asBoughtJson, long nowMs) {
        return new Order(
                seq,
                id,
                saleId,
                buyerId,
                status,
                reason,
                sku,
                quantity,
                unitPrice,
                fee,
                currency,
                addressJson,
                payByMs,
                paidMs,
                createdMs,
                nowMs,
                cartLines,
                asBoughtJson,
                shipment,
                restockedUnits,
                restockedLines);
    }

    public boolean restocked() {
        return RESTOCKED.equals(reason);
    }

    /** How many units of each line refunds have put back, by SKU. A line without any is left out. */
    public Map<String, Integer> restockedBySku() {
        if (restocked()) {
            return lines().stream().collect(Collectors.toMap(OrderLine::sku, OrderLine::quantity));
        }
        if (restockedLines != null) {
            return JsonMapper.shared().readValue(restockedLines, new TypeReference<Map<String, Integer>>() {});
        }
        return restockedUnits == 0 ? Map.of() : Map.of(sku, restockedUnits);
    }

    /** Null for a sale's order, and for a cart's order that was stored before orders had such a record. */
    public @Nullable AsBought bought() {
        return asBought == null
                ? null
                : JsonMapper.shared()
                        .readerFor(AsBought.class)
                        .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                        .readValue(asBought);
    }

    public boolean fromCart() {
        return saleId.equals(Ids.CART);
    }

    public List<OrderLine> lines() {
        return cartLines == null
                ? List.of(new OrderLine(sku, quantity, unitPrice, 0))
                : List.of(JsonMapper.shared().readValue(cartLines, OrderLine[].class));
    }

    public long total() {
        return lines().stream().mapToLong(OrderLine::total).sum() + shippingFee;
    }
}
