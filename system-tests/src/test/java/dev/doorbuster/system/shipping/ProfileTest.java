package dev.doorbuster.system.shipping;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a shipping profile of its own. Britain costs 4.00 or is free from 60.00, France 9.00, Ireland nothing. */
abstract class ProfileTest extends ShopTest {
    static final String RATES = """
            [{"countries": ["GB"], "fee": 400, "freeOver": 6000}, {"countries": ["FR"], "fee": 900}, {"countries": ["IE"], "fee": 0}]""";

    final String profile = Caller.unique("profile");

    @BeforeEach
    void createTheProfile() {
        saving(profile, RATES).send().is(201);
    }

    /** The API would refuse while a product names it, and all tests together may have only 100. */
    @AfterEach
    void removeTheProfiles() {
        Mysql.jdbc().update("DELETE FROM shipping_profiles WHERE name LIKE ?", profile + "%");
    }

    Request saving(String name, String rates) {
        return admin.put("/admin/shipping-profiles/" + name).body("{\"rates\": " + rates + "}");
    }

    static Answer sendTo(String country, Order order) {
        return order.addressing().with("country", '"' + country + '"').send();
    }
}
