package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.CouponCode;
import dev.doorbuster.cart.pricing.Offer;
import dev.doorbuster.cart.pricing.Terms;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.Validator;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A promotion as an admin defines it. In JSON, the fields of both parts are in one flat object. */
record Definition(Terms terms, Offer offer) {
    private static final List<String> TERMS = Stream.of(Terms.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();
    private static final List<String> READ_ONLY = List.of("id", "uses", "createdAt", "state", "codes", "unknownSkus");

    /** Reads what an admin has sent. That may be a promotion as the API showed it, which we know by its state. */
    static Definition ofRequest(JsonNode body) {
        if (body instanceof ObjectNode fields) {
            if (fields.has("state")) {
                fields.remove(READ_ONLY);
            }
            if (fields.path("code").isString()) {
                fields.put("code", CouponCode.toStore(fields.path("code").asString()));
            }
        }
        return read(body);
    }

    /** Checks the fields' names and JSON types. A field that is not one of the terms must belong to the offer. */
    static Definition read(JsonNode json) {
        if (!(json instanceof ObjectNode fields)) {
            throw Problem.invalid("The body must be one JSON object.").raise();
        }
        try {
            Terms terms = StrictJson.MAPPER.treeToValue(fields.deepCopy().retain(TERMS), Terms.class);
            return new Definition(
                    terms,
                    StrictJson.MAPPER.treeToValue(fields.deepCopy().remove(TERMS), OfferTypes.named(terms.type())));
        } catch (JacksonException e) {
            throw StrictJson.explain(e).raise();
        }
    }

    /** Checks the values. */
    Definition checked(Validator validator) {
        return checked(validator, "");
    }

    /**
     * Checks what pricing depends on. Checking the SKUs of every promotion would slow a start, and a malformed one merely
     * matches no product. Any name will do, since the rule for names has become stricter.
     */
    void checkStored(Validator validator) {
        new Definition(terms.withoutScope(), offer).checked(validator, terms.name() == null ? "" : "name");
    }

    private Definition checked(Validator validator, String exceptField) {
        refuse(Stream.of(terms, offer)
                .flatMap(part -> validator.validate(part).stream())
                .filter(broken -> !broken.getPropertyPath().toString().equals(exceptField))
                .map(broken -> broken.getPropertyPath().toString().replace(".<list element>", "") + " "
                        + broken.getMessage()));
        refuse(Stream.concat(terms.complaints(), offer.complaints(terms)));
        return this;
    }

    ObjectNode toJson() {
        ObjectNode json = StrictJson.MAPPER.valueToTree(terms);
        return json.setAll(StrictJson.MAPPER.<ObjectNode>valueToTree(offer));
    }

    private static void refuse(Stream<String> complaints) {
        List<String> all = complaints.toList();
        if (!all.isEmpty()) {
            throw Problem.invalid(all.stream()).raise();
        }
    }
}
