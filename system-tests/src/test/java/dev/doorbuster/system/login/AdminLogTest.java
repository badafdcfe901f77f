package dev.doorbuster.system.login;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Tokens;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Logs;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.TestStack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Packaged
class AdminLogTest extends ShopTest {
    @Test
    void eachChangeIsOneLineFromTheServiceThatMadeIt() {
        Sale sale = shop.saleOf(1).create();
        String product = "/api/v1/admin/products/" + sale.product().sku();
        Order order = ann.buys(sale).stored();
        String address = "/orders/" + order.id() + "/shipping-address";
        order.addressing().send().is(200);

        admin.put(address).json(Order.ADDRESS).send().is(200);
        admin.at(TestStack.instance("seckill", 0))
                .post("/admin/sales/" + sale.id() + "/pause")
                .send()
                .is(200);
        admin.post("/admin/promotions").newKey().body("{}").sendUnchecked().is(400);
        admin.put("/admin/limits")
                .body(admin.get("/admin/limits").send().body())
                .send()
                .is(200);
        admin.put("/admin/limits").body("[]").sendUnchecked().is(400);
        admin.request("DELETE", "/admin/buyers/" + bob.name()).send().is(200);

        eventually(() -> assertThat(changesBy(admin.name(), admin.name()))
                .containsExactlyInAnyOrder(
                        "inventory PUT " + product + " 201",
                        "inventory POST " + product + "/adjustments 200",
                        "seckill POST /api/v1/admin/sales 201 " + sale.id(),
                        "order PUT /api/v1" + address + " 200",
                        "seckill POST /api/v1/admin/sales/" + sale.id() + "/pause 200",
                        "order DELETE /api/v1/admin/buyers/*** 200",
                        "cart POST /api/v1/admin/promotions 400",
                        "gateway PUT /api/v1/admin/limits 200",
                        "gateway PUT /api/v1/admin/limits 400"));
        eventually(() -> assertThat(changesBy(ann.name(), ann.name())).isEmpty());
    }

    @Test
    void aNameCannotBreakTheLineAndNoTokenIsInIt() {
        String mark = Caller.unique("eve");
        String name = mark + "\n\r\"by\":\"boss\" {} \033[2J\177\205\u2028李";
        String token = Tokens.mint(TestStack.settings().get("DOORBUSTER_JWT_SECRET"), name, true);

        visitor.post("/admin/sales/999999999/pause?access_token=" + token)
                .token(token)
                .sendUnchecked()
                .isNotFound();

        eventually(() -> assertThat(changesBy(name, mark))
                .containsExactly("seckill POST /api/v1/admin/sales/999999999/pause 404"));
    }

    /** The logged lines that contain the mark, which must all be this admin's. */
    private static List<String> changesBy(String name, String mark) {
        List<String> changes = new ArrayList<>();
        for (String service : TestStack.SERVICES) {
            for (String line : Logs.textOfService(service).lines().toList()) {
                if (line.contains("doorbuster.admin") && line.contains(mark)) {
                    assertThat(line).matches("[ -~]+").doesNotContain("eyJ");
                    JsonNode change = JsonMapper.shared().readTree(line.substring(line.indexOf('{')));
                    assertThat(change.path("by").asString()).isEqualTo(name);
                    changes.add(String.join(
                                    " ",
                                    service,
                                    change.path("method").asString(),
                                    change.path("path").asString(),
                                    change.path("status").asString(),
                                    change.path("id").asString(""))
                            .strip());
                }
            }
        }
        return changes;
    }
}
