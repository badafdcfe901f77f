package dev.doorbuster.cart.promotion;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.doorbuster.cart.pricing.Promotion;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.Validator;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

@TableName("promotions")
record StoredPromotion(
        long seq,
        String id,
        String definition,
        @Nullable String code,
        @Nullable Integer maxUses,
        @Nullable Integer maxUsesPerBuyer,
        long uses,
        boolean deleted,
        long revision,
        long createdMs,
        int codes) {
    Promotion toPromotion(Validator validator) {
        Definition stored = read(validator);
        return new Promotion(id, seq, stored.terms(), stored.offer(), uses);
    }

    /** Throws if the definition is damaged, or is of a type that only a newer release knows. */
    Definition read(Validator validator) {
        Definition stored = Definition.read(StrictJson.MAPPER.readTree(definition));
        stored.checkStored(validator);
        return stored;
    }

    boolean codesOnly() {
        return toView().path("codesOnly").booleanValue(false);
    }

    /** It leaves out the uses, so that a checkout does not get in the way of an edit. */
    String tag() {
        return EntityTag.of(definition);
    }

    /** Works for any row, so that an admin can find, replace and delete a promotion that cannot be read. */
    ObjectNode toView() {
        ObjectNode view = StrictJson.MAPPER.createObjectNode().put("id", id);
        try {
            view.setAll(StrictJson.MAPPER.readTree(definition).asObject());
        } catch (JacksonException notAnObject) {
            view.put("name", "Unreadable promotion");
        }
        return view.put("uses", uses)
                .put("createdAt", Instant.ofEpochMilli(createdMs).toString());
    }
}
