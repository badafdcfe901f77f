package dev.doorbuster.cart.pricing;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The documented rules, slowly and in numbers that cannot overflow. It shares no code with the engine. */
final class NaivePricing {
    final List<Priced.Applied> applied = new ArrayList<>();
    final Map<String, Long> discountBySku = new HashMap<>();
    long fee;
    private final List<Line> lines;

    /** The fee is the one that the goods would have to pay if no promotion gave free shipping. */
    static NaivePricing of(RandomCase given) {
        NaivePricing goods = new NaivePricing(given.lines, given.promotions, given.codes, 0);
        long goodsTotal = sum(given.lines.stream().map(goods::left)).longValueExact();
        return new NaivePricing(given.lines, given.promotions, given.codes, given.feeFor(goodsTotal));
    }

    private NaivePricing(List<Line> lines, List<ObjectNode> oldestFirst, Set<String> codes, long fee) {
        this.fee = fee;
        this.lines = lines;
        List<ObjectNode> waiting = new ArrayList<>(oldestFirst);
        waiting.removeIf(
                each -> each.has("code") && !codes.contains(each.get("code").asString()));
        waiting.sort(Comparator.comparingInt(each -> each.get("priority").intValue()));
        while (!waiting.isEmpty()) {
            ObjectNode first = waiting.get(0);
            List<ObjectNode> rivals = first.has("group")
                    ? waiting.stream()
                            .filter(each -> first.get("group").equals(each.get("group")))
                            .toList()
                    : List.of(first);
            waiting.removeAll(rivals);
            ObjectNode best = rivals.stream()
                    .reduce((a, b) -> saving(b) > saving(a) ? b : a)
                    .orElseThrow();
            if (saving(best) > 0) {
                String name = best.get("name").asString();
                applied.add(
                        new Priced.Applied(name, name, best.has("code") ? name : null, saving(best), shipsFree(best)));
                if (shipsFree(best)) {
                    this.fee = 0;
                }
                cuts(best).forEach((line, cut) -> discountBySku.merge(line.sku(), cut.longValueExact(), Long::sum));
                discountBySku.values().removeIf(discount -> discount == 0);
                if (best.path("stop").asBoolean(false)) {
                    return;
                }
            }
        }
    }

    private static boolean shipsFree(JsonNode promotion) {
        return promotion.get("type").asString().equals("FREE_SHIPPING");
    }

    private long saving(JsonNode promotion) {
        if (shipsFree(promotion)) {
            List<Line> scope = scope(promotion);
            BigInteger left = sum(scope.stream().map(this::left));
            return scope.isEmpty() || left.compareTo(number(promotion, "minSubtotal", ZERO)) < 0 ? 0 : fee;
        }
        return sum(cuts(promotion).values().stream()).longValueExact();
    }

    private List<Line> scope(JsonNode promotion) {
        return lines.stream()
                .filter(line -> (!promotion.has("skus") && !promotion.has("categories"))
                        || promotion
                                .path("skus")
                                .valueStream()
                                .anyMatch(sku -> sku.asString().equals(line.sku()))
                        || promotion
                                .path("categories")
                                .valueStream()
                                .anyMatch(each -> each.asString().equals(line.category())
                                        || line.moreCategories().contains(each.asString())))
                .sorted(Comparator.comparing(Line::sku))
                .toList();
    }

    private Map<Line, BigInteger> cuts(JsonNode promotion) {
        List<Line> scope = scope(promotion);
        BigInteger left = sum(scope.stream().map(this::left));
        if (left.signum() == 0 || left.compareTo(number(promotion, "minSubtotal", ZERO)) < 0) {
            return Map.of();
        }
        return switch (promotion.get("type").asString()) {
            case "FREE_SHIPPING" -> Map.of();
            case "PERCENT_OFF" ->
                split(
                        scope,
                        left,
                        new BigDecimal(left)
                                .multiply(promotion.get("percent").decimalValue())
                                .divide(BigDecimal.valueOf(100), 0, RoundingMode.HALF_UP)
                                .toBigInteger()
                                .min(number(promotion, "maxDiscount", left)));
            case "AMOUNT_OFF" ->
                split(
                        scope,
                        left,
                        number(promotion, "amount", ZERO)
                                .multiply(
                                        promotion.get("repeat").asBoolean()
                                                ? left.divide(number(promotion, "minSubtotal", ZERO))
                                                : ONE));
            case "TIERED" ->
                split(
                        scope,
                        left,
                        promotion
                                .get("tiers")
                                .valueStream()
                                .filter(tier ->
                                        number(tier, "minSubtotal", ZERO).compareTo(left) <= 0)
                                .max(Comparator.comparing(tier -> number(tier, "minSubtotal", ZERO)))
                                .map(tier -> number(tier, "amount", ZERO))
                                .orElse(ZERO));
            default ->
                free(
                        scope,
                        promotion.get("buy").intValue(),
                        promotion.get("get").intValue());
        };
    }

    private Map<Line, BigInteger> split(List<Line> scope, BigInteger total, BigInteger wanted) {
        BigInteger amount = wanted.min(total);
        Map<Line, BigInteger> cuts = new HashMap<>();
        scope.forEach(line -> cuts.put(line, amount.multiply(left(line)).divide(total)));
        scope.stream()
                .sorted(Comparator.comparing(
                        line -> amount.multiply(left(line)).mod(total).negate()))
                .limit(amount.subtract(sum(cuts.values().stream())).longValueExact())
                .forEach(line -> cuts.merge(line, ONE, BigInteger::add));
        return cuts;
    }

    private Map<Line, BigInteger> free(List<Line> scope, int buy, int get) {
        List<Line> units = scope.stream()
                .sorted(Comparator.comparing(
                        line -> left(line).shiftLeft(64).divide(BigInteger.valueOf(line.quantity()))))
                .flatMap(line -> Collections.nCopies(line.quantity(), line).stream())
                .toList();
        Map<Line, BigInteger> cuts = new HashMap<>();
        units.subList(0, units.size() / (buy + get) * get).forEach(line -> cuts.merge(line, ONE, BigInteger::add));
        cuts.replaceAll((line, freed) -> left(line).multiply(freed).divide(BigInteger.valueOf(line.quantity())));
        return cuts;
    }

    private BigInteger left(Line line) {
        return BigInteger.valueOf(line.unitPrice())
                .multiply(BigInteger.valueOf(line.quantity()))
                .subtract(BigInteger.valueOf(discountBySku.getOrDefault(line.sku(), 0L)));
    }

    private static BigInteger number(JsonNode json, String field, BigInteger otherwise) {
        return json.has(field) ? json.get(field).bigIntegerValue() : otherwise;
    }

    private static BigInteger sum(Stream<BigInteger> numbers) {
        return numbers.reduce(ZERO, BigInteger::add);
    }
}
