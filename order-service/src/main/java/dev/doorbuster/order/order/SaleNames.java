package dev.doorbuster.order.order;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

/** Knows the titles and article numbers of sales' items. They cannot change once a sale has started, so it keeps them. */
@Component
class SaleNames {
    private static final int MAX_ITEMS = 10_000;
    private static final int MAX_BACKGROUND_READS = 4;
    private static final long MAX_WAIT_MS = 500;

    private final Cache<Item, AsBought.Name> known =
            Caffeine.newBuilder().maximumSize(MAX_ITEMS).build();
    private final SimpleAsyncTaskExecutor background = new SimpleAsyncTaskExecutor("sale-names-");
    private final JdbcTemplate jdbc;

    SaleNames(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        background.setDaemon(true);
        background.setConcurrencyLimit(MAX_BACKGROUND_READS);
        background.setRejectTasksWhenLimitReached(true);
    }

    record Item(String saleId, String sku) {
        static Item of(Order order) {
            return new Item(order.saleId(), order.sku());
        }
    }

    /** Takes one query if an item is new to this instance, and otherwise none. */
    Map<Item, AsBought.Name> of(List<Order> orders) {
        Set<Item> items = orders.stream()
                .filter(order -> !order.fromCart() && order.quantity() > 0)
                .map(Item::of)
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

    private Map<Item, AsBought.Name> read(Set<? extends Item> items) {
        Map<Item, AsBought.Name> names = new HashMap<>();
        jdbc.query(
                "SELECT sale_id, sku, title, merchant_sku FROM sale_items WHERE "
                        + String.join(" OR ", Collections.nCopies(items.size(), "(sale_id = ? AND sku = ?)")),
                row -> {
                    names.put(
                            new Item(row.getString(1), row.getString(2)),
                            new AsBought.Name(row.getString(3), row.getString(4)));
                },
                items.stream()
                        .flatMap(item -> Stream.of(item.saleId(), item.sku()))
                        .toArray());
        return names;
    }
}
