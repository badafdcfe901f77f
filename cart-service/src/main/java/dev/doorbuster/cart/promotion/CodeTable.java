package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.common.ledger.Placeholders;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The single-use codes in MySQL. It uses JDBC batches, because one request can make 100,000. */
@Component
record CodeTable(JdbcTemplate jdbc) {
    private static final int ROWS_PER_STATEMENT = 5000;

    void insert(StoredPromotion promotion, List<String> codes) {
        jdbc.batchUpdate(
                "INSERT INTO promotion_codes (code, promotion_seq) VALUES (?, ?)",
                codes,
                ROWS_PER_STATEMENT,
                (row, code) -> {
                    row.setString(1, code);
                    row.setLong(2, promotion.seq());
                });
    }

    /** Those of the codes that exist, unless their promotion has been deleted. */
    List<Coupons.SingleUse> find(List<String> codes) {
        return jdbc.query(
                "SELECT c.code, p.id, c.order_id IS NOT NULL FROM promotion_codes c"
                        + " JOIN promotions p ON p.seq = c.promotion_seq WHERE NOT p.deleted AND c.code IN "
                        + Placeholders.of(codes),
                (row, index) -> new Coupons.SingleUse(row.getString(1), row.getString(2), row.getBoolean(3)),
                codes.toArray());
    }

    boolean hasUnused(StoredPromotion promotion) {
        // An order uses at most one code of a promotion, so the two counts often spare the query.
        if (promotion.codes() == 0 || promotion.uses() < promotion.codes()) {
            return promotion.codes() > 0;
        }
        return !jdbc.queryForList(
                        "SELECT seq FROM promotion_codes FORCE INDEX (by_order) WHERE order_id IS NULL AND promotion_seq = ? LIMIT 1",
                        Long.class,
                        promotion.seq())
                .isEmpty();
    }
}
