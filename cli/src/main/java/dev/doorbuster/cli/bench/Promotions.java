package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The promotions of one part of the benchmark. Closing deletes them, so that they do not slow down the next part. */
final class Promotions implements AutoCloseable {
    private static final String PATH = "/api/v1/admin/promotions";

    private final Traffic traffic;
    private final String adminToken;
    private final List<String> ids = new ArrayList<>();

    Promotions(Traffic traffic, String adminToken) {
        this.traffic = traffic;
        this.adminToken = adminToken;
    }

    void add(Map<String, ?> fields) {
        Call create =
                Call.post(Step.ADMIN, PATH).key(UUID.randomUUID().toString()).json(fields);
        ids.add(traffic.require(create.bearer(adminToken)).required("id").asString());
    }

    int count() {
        return ids.size();
    }

    @Override
    public void close() {
        traffic.requireAll(ids.stream()
                .map(id -> new Call(Step.ADMIN, "DELETE", PATH + "/" + id, Map.of(), null).bearer(adminToken))
                .toList());
    }
}
