package dev.doorbuster.common.shipping;

import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;

/** The shipping profiles in MySQL. Nothing keeps a copy of them, so no fee comes from an outdated rate. */
@Component
public class ShippingProfiles {
    private static final TypeReference<List<ShippingProfile.Rate>> RATES = new TypeReference<>() {};

    private final JdbcTemplate jdbc;

    ShippingProfiles(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Reads the profiles with one query, or with none if there are no names. A null stands for {@code default}. */
    public ShippingRates ratesOf(Collection<? extends @Nullable String> names) {
        List<String> distinct = names.stream()
                .map(name -> Objects.<String>requireNonNullElse(name, ShippingProfile.DEFAULT))
                .distinct()
                .toList();
        return new ShippingRates(
                distinct.isEmpty()
                        ? List.of()
                        : select("WHERE name IN " + Placeholders.of(distinct), distinct.toArray()));
    }

    /**
     * Refuses a {@code shippingProfile} that does not exist. One that does cannot be deleted until the caller's
     * transaction has ended.
     */
    public void requireExisting(@Nullable String name) {
        if (name != null && select("WHERE name = ? LOCK IN SHARE MODE", name).isEmpty()) {
            throw Problem.invalid("shippingProfile must name a shipping profile that exists")
                    .raise();
        }
    }

    public List<ShippingProfile> all() {
        return select("ORDER BY name");
    }

    public @Nullable ShippingProfile find(String name) {
        return select("WHERE name = ?", name).stream().findFirst().orElse(null);
    }

    private List<ShippingProfile> select(String condition, Object... values) {
        return jdbc.query(
                "SELECT name, rates FROM shipping_profiles " + condition,
                (row, index) ->
                        new ShippingProfile(row.getString(1), StrictJson.MAPPER.readValue(row.getString(2), RATES)),
                values);
    }
}
