package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Outcome.NoDiscount;
import dev.doorbuster.cart.pricing.Priced.Applied;
import dev.doorbuster.cart.pricing.Priced.NotApplied;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prices one cart, in steps that go by priority. A step is one promotion, or all promotions of one group. A group's
 * step comes where its first member would.
 */
final class PricingRun {
    private static final int MOST_NOT_APPLIED = 100;

    private final CartBalance balance;
    private final List<Candidate> candidates = new ArrayList<>();
    private final AppliedList applied = new AppliedList();
    private boolean stopped;

    PricingRun(CartBalance balance) {
        this.balance = balance;
    }

    /**
     * Adds a promotion to those that {@link #run} will try.
     *
     * @param code by which it was entered; null for an automatic promotion
     * @param matches the indexes of the lines in its scope
     * @param unavailable why this buyer cannot have it with any cart, or null. Such a promotion is in no step
     */
    void add(Promotion promotion, @Nullable String code, BitSet matches, @Nullable Reason unavailable) {
        Candidate candidate = new Candidate(promotion, code, matches);
        candidate.refusal = unavailable == null ? null : new NoDiscount(unavailable);
        candidates.add(candidate);
    }

    Priced run() {
        candidates.sort(Comparator.comparing(candidate -> candidate.promotion, Promotion.ORDER));
        steps().forEach(this::applyBest);
        return balance.priced(applied, notApplied());
    }

    private Collection<List<Candidate>> steps() {
        Map<Object, List<Candidate>> steps = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            if (candidate.refusal == null) {
                String group = candidate.promotion.terms.group();
                steps.computeIfAbsent(group == null ? candidate.promotion : group, first -> new ArrayList<>(1))
                        .add(candidate);
            }
        }
        return steps.values();
    }

    private void applyBest(List<Candidate> step) {
        Candidate winner = null;
        Outcome best = null;
        for (Candidate candidate : step) {
            Outcome outcome = outcomeOf(candidate);
            long amount = outcome.amount();
            boolean applies = amount > 0 || outcome instanceof Outcome.OffShipping;
            candidate.refusal = outcome instanceof NoDiscount refusal
                    ? refusal
                    : new NoDiscount(applies ? Reason.BETTER_IN_GROUP : Reason.NOTHING_TO_SAVE);
            if (applies && (best == null || amount > best.amount())) {
                winner = candidate;
                best = outcome;
            }
        }
        if (winner != null && best != null) {
            best.take();
            winner.refusal = null;
            applied.append(winner, best.amount());
            stopped = winner.promotion.terms.stop() && best.amount() > 0;
        }
    }

    private Outcome outcomeOf(Candidate candidate) {
        if (candidate.matches.isEmpty()) {
            return new NoDiscount(Reason.NO_ITEMS_IN_SCOPE);
        }
        if (stopped) {
            return new NoDiscount(Reason.STOPPED);
        }
        Promotion promotion = candidate.promotion;
        Scope scope = new Scope(balance, candidate.matches);
        long shortfall = promotion.offer.threshold(promotion.terms) - scope.left();
        return shortfall > 0
                ? new NoDiscount(Reason.BELOW_THRESHOLD, shortfall)
                : promotion.offer.on(scope, promotion.terms);
    }

    /** The list has a limit, so entered coupons come first, and then promotions with a line in their scope. */
    private List<NotApplied> notApplied() {
        List<NotApplied> coupons = new ArrayList<>();
        List<NotApplied> inScope = new ArrayList<>();
        List<NotApplied> others = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Terms terms = candidate.promotion.terms;
            List<NotApplied> list = candidate.code != null ? coupons : candidate.matches.isEmpty() ? others : inScope;
            if (candidate.refusal != null && list.size() < MOST_NOT_APPLIED) {
                list.add(new NotApplied(
                        candidate.promotion.id,
                        terms.name(),
                        candidate.code,
                        candidate.refusal.reason(),
                        candidate.refusal.shortfall()));
            }
        }
        List<NotApplied> all = new ArrayList<>(coupons);
        all.addAll(inScope);
        all.addAll(others);
        return List.copyOf(all.subList(0, Math.min(all.size(), MOST_NOT_APPLIED)));
    }

    /** Takes 40% of the memory of a plain list. Hundreds of answers with 10,000 entries may be under way. */
    private static final class AppliedList extends AbstractList<Applied> {
        private final List<Promotion> promotions = new ArrayList<>();
        private final Map<Promotion, String> codes = new HashMap<>();
        private long[] amounts = new long[16];

        void append(Candidate winner, long amount) {
            amounts = size() < amounts.length ? amounts : Arrays.copyOf(amounts, size() * 5 / 4);
            amounts[size()] = amount;
            promotions.add(winner.promotion);
            if (winner.code != null) {
                codes.put(winner.promotion, winner.code);
            }
        }

        @Override
        public Applied get(int index) {
            Promotion promotion = promotions.get(index);
            return new Applied(
                    promotion.id,
                    promotion.terms.name(),
                    codes.get(promotion),
                    amounts[index],
                    promotion.waivesShipping());
        }

        @Override
        public int size() {
            return promotions.size();
        }
    }

    private static final class Candidate {
        final Promotion promotion;
        final @Nullable String code;
        final BitSet matches;

        @Nullable
        NoDiscount refusal;

        Candidate(Promotion promotion, @Nullable String code, BitSet matches) {
            this.code = code;
            this.promotion = promotion;
            this.matches = matches;
        }
    }
}
