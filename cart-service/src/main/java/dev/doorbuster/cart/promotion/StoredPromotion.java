package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

record StoredPromotion(long seq, String id, String definition, long uses, boolean deleted, long createdMs) {
    Promotion toPromotion() {
        try {
            Definition read = Definition.read(StrictJson.MAPPER.readTree(definition));
            return new Promotion(id, seq, read.terms(), read.offer(), uses);
        } catch (ProblemException e) {
            // Not the caller's mistake: a newer version may have stored a type that this one lacks.
            throw new IllegalStateException("Cannot read promotion " + id + ": " + e.getMessage());
        }
    }

    ObjectNode toView() {
        return StrictJson.MAPPER
                .createObjectNode()
                .put("id", id)
                .setAll((ObjectNode) StrictJson.MAPPER.readTree(definition))
                .put("uses", uses)
                .put("createdAt", Instant.ofEpochMilli(createdMs).toString());
    }
}
