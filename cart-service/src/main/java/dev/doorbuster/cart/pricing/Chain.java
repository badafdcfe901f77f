package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Outcome.Missed;
import dev.doorbuster.cart.pricing.Priced.Applied;
import dev.doorbuster.cart.pricing.Priced.NotApplied;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pricing. Each step is a promotion, or a whole group at the place of its first member. */
final class Chain {
    private static final int MOST_NOT_APPLIED = 100;

    private final Basket basket;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Applied> applied = new ArrayList<>();
    private boolean stopped;

    Chain(Basket basket) {
        this.basket = basket;
    }

    /**
     * Offers a promotion to the basket.
     *
     * @param matches the indexes of the items in its scope
     * @param barred why the buyer cannot have it with any cart; it then holds no place for its group
     */
    void add(Promotion promotion, BitSet matches, @Nullable Reason barred) {
        Entry entry = new Entry(promotion, matches);
        entry.missed = barred == null ? null : new Missed(barred);
        entries.add(entry);
    }

    Priced run() {
        entries.sort(Comparator.comparing(entry -> entry.promotion, Promotion.ORDER));
        steps().forEach(this::applyBest);
        return basket.priced(applied, notApplied());
    }

    private Collection<List<Entry>> steps() {
        Map<Object, List<Entry>> steps = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (entry.missed == null) {
                String group = entry.promotion.terms.group();
                steps.computeIfAbsent(group == null ? entry.promotion : group, first -> new ArrayList<>(1))
                        .add(entry);
            }
        }
        return steps.values();
    }

    private void applyBest(List<Entry> rivals) {
        Entry winner = null;
        Outcome best = null;
        for (Entry rival : rivals) {
            Outcome outcome = judge(rival);
            long amount = outcome.amount();
            rival.missed = outcome instanceof Missed missed
                    ? missed
                    : new Missed(amount == 0 ? Reason.NOTHING_TO_SAVE : Reason.BETTER_IN_GROUP);
            if (amount > (best == null ? 0 : best.amount())) {
                winner = rival;
                best = outcome;
            }
        }
        if (winner != null && best != null) {
            best.take();
            winner.missed = null;
            applied.add(new Applied(winner.promotion.id, winner.promotion.terms.name(), best.amount()));
            stopped = winner.promotion.terms.stop();
        }
    }

    private Outcome judge(Entry entry) {
        if (entry.matches.isEmpty()) {
            return new Missed(Reason.NO_ITEMS_IN_SCOPE);
        }
        if (stopped) {
            return new Missed(Reason.STOPPED);
        }
        Promotion promotion = entry.promotion;
        Scope scope = new Scope(basket, entry.matches);
        long shortfall = promotion.offer.threshold(promotion.terms) - scope.left();
        return shortfall > 0
                ? new Missed(Reason.BELOW_THRESHOLD, shortfall)
                : promotion.offer.on(scope, promotion.terms);
    }

    /** The list is cut short, so what the buyer cares about most comes first. */
    private List<NotApplied> notApplied() {
        List<NotApplied> coupons = new ArrayList<>();
        List<NotApplied> touching = new ArrayList<>();
        List<NotApplied> others = new ArrayList<>();
        for (Entry entry : entries) {
            Terms terms = entry.promotion.terms;
            List<NotApplied> list = terms.code() != null ? coupons : entry.matches.isEmpty() ? others : touching;
            if (entry.missed != null && list.size() < MOST_NOT_APPLIED) {
                list.add(new NotApplied(
                        entry.promotion.id, terms.name(), entry.missed.reason(), entry.missed.shortfall()));
            }
        }
        List<NotApplied> all = new ArrayList<>(coupons);
        all.addAll(touching);
        all.addAll(others);
        return all.subList(0, Math.min(all.size(), MOST_NOT_APPLIED));
    }

    private static final class Entry {
        final Promotion promotion;
        final BitSet matches;

        @Nullable
        Missed missed;

        Entry(Promotion promotion, BitSet matches) {
            this.promotion = promotion;
            this.matches = matches;
        }
    }
}
