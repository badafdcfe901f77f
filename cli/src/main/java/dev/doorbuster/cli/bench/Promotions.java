package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;

/** The promotions of one part of the benchmark. Closing deletes them, so that they do not slow down the next part. */
final class Promotions implements AutoCloseable {
    private final AdminApi admin;
    private final List<String> ids = new ArrayList<>();

    Promotions(AdminApi admin) {
        this.admin = admin;
    }

    void add(Map<String, ?> fields) {
        Call create = AdminApi.call("POST", "/promotions").key(UUID.randomUUID().toString());
        ids.add(admin.send(create.json(fields)).required("id").asString());
    }

    void addUpTo(int count, IntFunction<Map<String, ?>> byNumber) {
        while (ids.size() < count) {
            add(byNumber.apply(ids.size()));
        }
    }

    @Override
    public void close() {
        admin.sendAll(ids.stream().map(id -> AdminApi.call("DELETE", "/promotions/" + id)));
    }
}
