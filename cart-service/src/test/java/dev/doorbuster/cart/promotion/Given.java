package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Promotions from JSON, read and checked as an admin's are. A promotion's id is its name. */
public final class Given {
    public static final Instant NOW = Instant.parse("2030-06-18T12:00:00Z");
    private static final Validator VALIDATOR =
            Validation.buildDefaultValidatorFactory().getValidator();

    private Given() {}

    /** JSON with single quotes, which a Java string can hold unescaped. */
    public static JsonNode json(String text) {
        return StrictJson.MAPPER.readTree(text.replace('\'', '"'));
    }

    /** The promotions, oldest first, as they stand {@link #NOW}. */
    public static Rules rules(String... promotions) {
        return rules(Stream.of(promotions).map(Given::json).toList(), 0);
    }

    public static Rules rules(List<? extends JsonNode> promotions, long usesOfEach) {
        List<Promotion> read = new ArrayList<>();
        for (JsonNode json : promotions) {
            Definition definition = definition(json);
            read.add(new Promotion(
                    definition.terms().name(), read.size(), definition.terms(), definition.offer(), usesOfEach));
        }
        Collections.reverse(read);
        return new Rules(read, NOW.toEpochMilli());
    }

    /** The applied promotions with their amounts, then the others with their reasons and shortfalls. */
    public static List<String> results(Priced priced) {
        return Stream.concat(
                        priced.promotions().stream().map(each -> each.name() + " " + each.amount()),
                        priced.notApplied().stream()
                                .map(each -> each.name() + " " + each.reason()
                                        + (each.shortfall() == null ? "" : " " + each.shortfall())))
                .toList();
    }

    static Definition definition(JsonNode json) {
        return Definition.read(json).checked(VALIDATOR);
    }
}
