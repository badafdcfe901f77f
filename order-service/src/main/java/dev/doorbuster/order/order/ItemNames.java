package dev.doorbuster.order.order;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.catalogue.ListSizes;
import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.request.Ids;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Knows the titles, article numbers and options of orders that do not carry their own. A sale's order takes them from its
 * sale. A cart's order from before orders kept their titles takes those of the upgrade. Neither can change, so it keeps them.
 */
@Component
class ItemNames {
    /** About 20,000 ordinary items, or 2,500 with the longest texts. */
    private static final int MAX_BYTES = 10 << 20;

    private static final int ITEMS_IN_A_QUERY = 500;
    private static final int MAX_BACKGROUND_READS = 4;
    private static final long MAX_WAIT_MS = 500;

    private final Cache<Item, AsBought.Name> known = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher(ItemNames::bytes)
            .build();
    private final SimpleAsyncTaskExecutor background = new SimpleAsyncTaskExecutor("item-names-");
    private final JdbcTemplate jdbc;

    ItemNames(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        background.setDaemon(true);
        background.setConcurrencyLimit(MAX_BACKGROUND_READS);
        background.setRejectTasksWhenLimitReached(true);
    }

    record Item(String saleId, String sku) {}

    /** Asks MySQL only for the items that are new to this instance. */
    Map<Item, AsBought.Name> of(List<Order> orders) {
        Set<Item> items = orders.stream()
                .filter(order -> order.asBought() == null)
                .flatMap(order -> order.lines().stream().map(line -> new Item(order.saleId(), line.sku())))
                .collect(Collectors.toSet());
        boolean allQueued = orders.stream().allMatch(order -> order.status() == OrderStatus.QUEUED);
        return allQueued ? unlessMysqlIsAway(items) : known.getAll(items, this::read);
    }

    /** Queued orders come from Redis, and can be polled while MySQL is away. They then do without their titles. */
    private Map<Item, AsBought.Name> unlessMysqlIsAway(Set<Item> items) {
        Map<Item, AsBought.Name> present = known.getAllPresent(items);
        try {
            return present.size() == items.size()
                    ? present
                    : background.submit(() -> known.getAll(items, this::read)).get(MAX_WAIT_MS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | RejectedExecutionException | TimeoutException noAnswer) {
            return present;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return present;
        }
    }

    /** An item of which nothing is known goes by its SKU. */
    private Map<Item, AsBought.Name> read(Set<? extends Item> items) {
        Map<Item, AsBought.Name> names = new HashMap<>();
        items.forEach(item -> names.put(item, new AsBought.Name(item.sku(), null)));
        List<Item> all = List.copyOf(items);
        for (int from = 0; from < all.size(); from += ITEMS_IN_A_QUERY) {
            readInto(names, all.subList(from, Math.min(all.size(), from + ITEMS_IN_A_QUERY)));
        }
        return names;
    }

    private static int bytes(Item item, AsBought.Name name) {
        return 400
                + 2 * (item.sku() + name.title() + name.merchantSku()).length()
                + ListSizes.heapBytes(name.options());
    }

    private void readInto(Map<Item, AsBought.Name> names, List<Item> items) {
        jdbc.query(
                "SELECT sale_id, sku, title, merchant_sku, variant_options FROM sale_items WHERE "
                        + String.join(" OR ", Collections.nCopies(items.size(), "(sale_id = ? AND sku = ?)"))
                        + " UNION ALL SELECT NULL, sku, title, NULL, NULL FROM titles_at_upgrade WHERE sku IN "
                        + Placeholders.of(items),
                row -> {
                    names.replace(
                            new Item(Objects.requireNonNullElse(row.getString(1), Ids.CART), row.getString(2)),
                            new AsBought.Name(
                                    row.getString(3), row.getString(4), StoredLists.options(row.getString(5))));
                },
                Stream.concat(
                                items.stream().flatMap(item -> Stream.of(item.saleId(), item.sku())),
                                items.stream().map(Item::sku))
                        .toArray());
    }
}
