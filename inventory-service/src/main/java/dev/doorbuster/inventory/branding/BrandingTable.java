package dev.doorbuster.inventory.branding;

import dev.doorbuster.common.branding.Branding;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.StrictJson;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

@Component
record BrandingTable(JdbcTemplate jdbc, Transactions transactions) {
    private static final String SELECT = "SELECT document FROM branding WHERE id = 1";

    Branding read() {
        return query(SELECT);
    }

    void replace(Branding branding, @Nullable String ifMatch) {
        transactions.run(() -> {
            EntityTag.requireMatch(ifMatch, EntityTag.of(query(SELECT + " FOR UPDATE")));
            jdbc.update(
                    "UPDATE branding SET document = ? WHERE id = 1", StrictJson.MAPPER.writeValueAsString(branding));
        });
    }

    /** It skips fields that it does not know, so that it can read what a newer instance has stored. */
    private Branding query(String sql) {
        return JsonMapper.shared().readValue(jdbc.queryForObject(sql, String.class), Branding.class);
    }
}
