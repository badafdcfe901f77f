package dev.doorbuster.cli.rehearsal.crowd;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A queue's public document, and what a buyer of one unit works out from it as the storefront does.
 *
 * @param prefix is empty until the early tickets are ranked
 */
public record Progress(int ordersPerSecond, int lastRank, int shuffled, String prefix, List<Item> items) {

    public record Item(String sku, int served, int waiting, long left, long unpaid, long servedUnits, int reached) {
        public boolean isGone() {
            return left + unpaid == 0;
        }
    }

    /** A waiting buyer's own place. The buyer is next once the item shows these two counts. */
    public record Place(String sku, int rank, int afterServed, long afterUnits) {
        public static Place of(JsonNode standing) {
            return new Place(
                    standing.required("sku").asString(),
                    standing.required("rank").asInt(),
                    standing.requiredAt("/turnAfter/served").asInt(),
                    standing.requiredAt("/turnAfter/servedUnits").asLong());
        }
    }

    public static Progress of(JsonNode document) {
        return new Progress(
                document.required("ordersPerSecond").asInt(),
                document.required("lastRank").asInt(),
                document.at("/shuffle/tickets").asInt(0),
                document.at("/shuffle/prefix").asString(""),
                document.required("items")
                        .valueStream()
                        .map(item -> new Item(
                                item.required("sku").asString(),
                                item.required("served").asInt(),
                                item.required("waiting").asInt(),
                                item.required("left").asLong(),
                                item.required("unpaid").asLong(),
                                item.required("servedUnits").asLong(),
                                item.required("reached").asInt()))
                        .toList());
    }

    public boolean isShuffled() {
        return !prefix.isEmpty();
    }

    public int served() {
        return items.stream().mapToInt(Item::served).sum();
    }

    public boolean isGone() {
        return items.stream().allMatch(Item::isGone);
    }

    boolean hasPassed(Place place) {
        return item(place).reached() >= place.rank();
    }

    boolean hasNoChance(Place place) {
        return !hasPassed(place) && item(place).isGone();
    }

    /** Whether a unit is left for this place even if everyone ahead pays. */
    public boolean isCertain(Place place) {
        Item item = item(place);
        return place.afterUnits() + 1 - item.servedUnits() <= item.left();
    }

    /** All items share the pace. Another item's tickets are taken to be spread evenly over the ranks still to come. */
    public double secondsToWait(Place place) {
        double ahead = Math.max(0, place.afterServed() - item(place).served());
        for (Item other : items) {
            if (!other.sku().equals(place.sku()) && other.reached() < Math.min(place.rank(), lastRank)) {
                double share = (double) (place.rank() - other.reached()) / (lastRank - other.reached());
                ahead += Math.min(other.waiting() * share, (double) other.left());
            }
        }
        return (ahead + 1) / ordersPerSecond;
    }

    private Item item(Place place) {
        return items.stream()
                .filter(item -> item.sku().equals(place.sku()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the queue's document lacks a ticket's item"));
    }
}
