package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Terms;
import dev.doorbuster.common.ledger.Placeholders;
import jakarta.validation.Validator;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Shows promotions to an admin, with what their definitions do not say: their state, and SKUs that no product has. */
@Component
record ShowPromotions(CodeTable codes, JdbcTemplate jdbc, Validator validator, Clock clock) {
    private static final int SKUS_PER_QUERY = 1000;

    enum State {
        SCHEDULED,
        ACTIVE,
        ENDED,
        USED_UP
    }

    ObjectNode of(StoredPromotion promotion) {
        return of(List.of(promotion)).get(0);
    }

    List<ObjectNode> of(List<StoredPromotion> promotions) {
        List<Optional<Terms>> terms = promotions.stream().map(this::termsOf).toList();
        Set<String> unknown = unknownAmong(terms.stream()
                .flatMap(Optional::stream)
                .flatMap(ShowPromotions::skus)
                .distinct()
                .toList());
        List<ObjectNode> views = new ArrayList<>();
        for (int i = 0; i < promotions.size(); i++) {
            StoredPromotion promotion = promotions.get(i);
            ObjectNode view = promotion.toView();
            terms.get(i).ifPresent(readable -> {
                view.put("state", stateOf(promotion, readable).name()).put("codes", promotion.codes());
                skus(readable)
                        .filter(unknown::contains)
                        .distinct()
                        .forEach(sku -> view.withArrayProperty("unknownSkus").add(sku));
            });
            views.add(view);
        }
        return views;
    }

    /** Empty for a promotion that cannot be read. It is shown as it is stored, with no state. */
    private Optional<Terms> termsOf(StoredPromotion promotion) {
        try {
            return Optional.of(promotion.read(validator).terms());
        } catch (RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    private State stateOf(StoredPromotion promotion, Terms terms) {
        Instant now = clock.instant();
        if (terms.startsAt() != null && now.isBefore(terms.startsAt())) {
            return State.SCHEDULED;
        }
        if (terms.endsAt() != null && !now.isBefore(terms.endsAt())) {
            return State.ENDED;
        }
        boolean outOfUses = terms.maxUses() != null && promotion.uses() >= terms.maxUses();
        boolean outOfCodes = Boolean.TRUE.equals(terms.codesOnly()) && !codes.hasUnused(promotion);
        return outOfUses || outOfCodes ? State.USED_UP : State.ACTIVE;
    }

    private static Stream<String> skus(Terms terms) {
        return terms.skus() == null ? Stream.empty() : terms.skus().stream();
    }

    private Set<String> unknownAmong(List<String> skus) {
        Set<String> unknown = new HashSet<>(skus);
        for (int from = 0; from < skus.size(); from += SKUS_PER_QUERY) {
            List<String> some = skus.subList(from, Math.min(skus.size(), from + SKUS_PER_QUERY));
            jdbc.queryForList(
                            "SELECT sku FROM products WHERE sku IN " + Placeholders.of(some),
                            String.class,
                            some.toArray())
                    .forEach(unknown::remove);
        }
        return unknown;
    }
}
