package dev.doorbuster.system.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** A promotion, as its admin sees it. The code of an automatic one is empty. */
public record Promotion(String id, String code, Caller admin) {
    public long uses() {
        return admin.get("/admin/promotions/" + id).send().is(200).number("uses");
    }

    public Request replacing(PromotionDraft terms) {
        return admin.put("/admin/promotions/" + id).body(terms.request().body());
    }

    public Answer delete() {
        return admin.request("DELETE", "/admin/promotions/" + id).send();
    }

    /** Its entry in a cart's {@code notApplied}, which may list the promotions of other tests too. */
    public JsonNode notAppliedTo(Answer cart) {
        List<JsonNode> entries = cart.json()
                .required("notApplied")
                .valueStream()
                .filter(entry -> entry.get("id").asString().equals(id))
                .toList();
        assertThat(entries).as("%s in notApplied of %s", id, cart).hasSize(1);
        return entries.get(0);
    }

    public void isNotAppliedTo(Answer cart, String reason) {
        assertThat(notAppliedTo(cart).get("reason").asString()).as("%s", cart).isEqualTo(reason);
    }
}
