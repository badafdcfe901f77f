package dev.doorbuster.system.client;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** Gives each test a shop on the shared stack, and checks afterwards that its books balance. */
public abstract class ShopTest {
    protected final Shop shop = new Shop();
    protected final Caller admin = shop.admin();
    protected final Caller ann = Caller.buyer();
    protected final Caller bob = Caller.buyer();
    protected final Caller visitor = Caller.anonymous();

    @AfterEach
    void booksBalance() {
        shop.close();
    }

    /** How many answers had each outcome: a refusal's code or a success's status. */
    protected static Map<String, Long> outcomes(List<Answer> answers) {
        return answers.stream().collect(Collectors.groupingBy(Answer::outcome, Collectors.counting()));
    }

    protected static List<String> each(String field, List<JsonNode> items) {
        return items.stream().map(item -> item.required(field).asString()).toList();
    }
}
