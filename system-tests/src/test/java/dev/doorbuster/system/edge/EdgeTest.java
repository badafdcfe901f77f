package dev.doorbuster.system.edge;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** For tests that change the limits. */
abstract class EdgeTest extends ShopTest {

    @AfterEach
    void restoreLimits() {
        limits("{}").send().is(200);
    }

    Request limits(String json) {
        return admin.put("/admin/limits").body(json);
    }

    /** One after another, with no retry. */
    static List<Answer> burst(int count, IntFunction<Request> request) {
        return IntStream.range(0, count)
                .mapToObj(i -> request.apply(i).sendOnce())
                .toList();
    }
}
