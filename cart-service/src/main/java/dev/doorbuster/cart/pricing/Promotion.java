package dev.doorbuster.cart.pricing;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A promotion as pricing sees it. */
public final class Promotion {
    static final Comparator<Promotion> ORDER =
            Comparator.<Promotion>comparingInt(each -> each.terms.priority()).thenComparingLong(each -> each.seq);

    final String id;
    final Terms terms;
    final Offer offer;
    final boolean usedUp;
    /** Its code as {@link CouponCode#plain} spells it. */
    final @Nullable String plainCode;

    private final NameSet skus;
    private final NameSet categories;
    private final long seq;

    /** @param seq the order of creation, which decides between equal priorities */
    public Promotion(String id, long seq, Terms terms, Offer offer, long uses) {
        this.id = id;
        this.seq = seq;
        this.terms = terms.withoutScope();
        this.offer = offer;
        this.usedUp = terms.maxUses() != null && uses >= terms.maxUses();
        this.plainCode = terms.code() == null ? null : CouponCode.plain(terms.code());
        this.skus = new NameSet(terms.skus());
        this.categories = new NameSet(terms.categories());
    }

    @Nullable
    Reason notActiveAt(long nowMs) {
        return nowMs < terms.startsMs() ? Reason.NOT_STARTED : nowMs >= terms.endsMs() ? Reason.ENDED : null;
    }

    @Nullable
    Reason outOfUses(Map<String, Integer> usesOfBuyer) {
        if (usedUp) {
            return Reason.EXHAUSTED;
        }
        Integer limit = terms.maxUsesPerBuyer();
        return limit != null && usesOfBuyer.getOrDefault(id, 0) >= limit ? Reason.BUYER_LIMIT_REACHED : null;
    }

    boolean coversEverything() {
        return skus.isEmpty() && categories.isEmpty();
    }

    /** Whether it names the product, or any of the product's categories. */
    boolean names(long skuHash, long[] categoryHashes) {
        for (long hash : categoryHashes) {
            if (categories.contains(hash)) {
                return true;
            }
        }
        return skus.contains(skuHash);
    }

    boolean waivesShipping() {
        return offer instanceof FreeShipping;
    }

    boolean limitsBuyers() {
        return terms.maxUsesPerBuyer() != null;
    }
}
