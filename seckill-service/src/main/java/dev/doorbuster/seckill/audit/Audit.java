package dev.doorbuster.seckill.audit;

import java.util.List;

record Audit(
        long quantity,
        long remaining,
        long queued,
        long held,
        long sold,
        long returned,
        boolean balanced,
        boolean settled,
        String path,
        long oldestQueuedSeconds,
        List<Item> items) {

    record Item(
            String sku,
            long quantity,
            long remaining,
            long queued,
            long held,
            long sold,
            long returned,
            boolean balanced) {}

    static Audit of(List<Item> items, boolean settled, String path, long oldestQueuedSeconds) {
        return new Audit(
                items.stream().mapToLong(Item::quantity).sum(),
                items.stream().mapToLong(Item::remaining).sum(),
                items.stream().mapToLong(Item::queued).sum(),
                items.stream().mapToLong(Item::held).sum(),
                items.stream().mapToLong(Item::sold).sum(),
                items.stream().mapToLong(Item::returned).sum(),
                items.stream().allMatch(Item::balanced),
                settled,
                path,
                oldestQueuedSeconds,
                items);
    }
}
