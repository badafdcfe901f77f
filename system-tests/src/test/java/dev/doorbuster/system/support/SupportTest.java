package dev.doorbuster.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.fairness.FairTest;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the tests of the search, the buyer's page and erasure share. */
abstract class SupportTest extends FairTest {
    /** A word that no other test uses. */
    static String uniqueWord() {
        return Caller.unique("w").replace("-", "");
    }

    static Caller withEmail(Caller buyer, String email) {
        return withClaims(buyer, Map.of("email", email));
    }

    static Request addressing(Order order, String name, String phone) {
        Map<String, String> address = new HashMap<>(Order.ADDRESS);
        address.putAll(Map.of("name", name, "phone", phone));
        return order.addressing().json(address);
    }

    Request searching(String text) {
        return admin.get("/admin/orders?q=" + encoded(text));
    }

    List<String> found(String text) {
        return each("id", searching(text).items());
    }

    Request reading(String buyerId) {
        return admin.get("/admin/buyers/" + encoded(buyerId));
    }

    Request erasing(String buyerId) {
        return admin.request("DELETE", "/admin/buyers/" + encoded(buyerId));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
