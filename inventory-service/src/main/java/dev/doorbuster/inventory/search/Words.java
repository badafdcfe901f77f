package dev.doorbuster.inventory.search;

import dev.doorbuster.inventory.search.SearchText.Kind;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What someone has typed. It matches a product that has all of its words, or whose SKU starts with the whole of it. */
final class Words {
    private static final Pattern BETWEEN_WORDS = Pattern.compile(" |(?<=[^ ,、])[,、]");

    private final String whole;
    private final Term[] terms;

    /** A text that a product must have. If there is an alternative, that will do as well. */
    private record Term(
            String text, boolean startsAWord, @Nullable String alternative) {}

    Words(String typed) {
        whole = SearchText.fold(typed);
        Set<Term> distinct = new LinkedHashSet<>();
        BETWEEN_WORDS.splitAsStream(whole).forEach(word -> addRuns(word, distinct));
        terms = distinct.toArray(Term[]::new);
    }

    /** Takes "iphone15手机壳" as the two runs "iphone15" and "手机壳", which need not be next to each other. */
    private static void addRuns(String word, Set<Term> terms) {
        int[] characters = word.codePoints().toArray();
        int from = 0;
        while (from < characters.length) {
            Kind first = Kind.of(characters[from]);
            int to = from + 1;
            while (to < characters.length && (Kind.of(characters[to]) == Kind.UNSPACED) == (first == Kind.UNSPACED)) {
                to++;
            }
            if (first == Kind.UNSPACED && to - from > 2) {
                addPairs(characters, from, to, terms);
            } else {
                String run = SearchText.spaced(new String(characters, from, to - from));
                terms.add(new Term(run, first == Kind.LETTER || first == Kind.DIGIT, null));
            }
            from = to;
        }
    }

    /**
     * Nothing shows where Chinese words end. So a product must have each character together with one of its neighbours.
     * 红色连衣裙 then finds 红色雪纺连衣裙, but 牛奶 does not find 奶牛.
     */
    private static void addPairs(int[] characters, int from, int to, Set<Term> terms) {
        terms.add(new Term(new String(characters, from, 2), false, null));
        terms.add(new Term(new String(characters, to - 2, 2), false, null));
        for (int i = from + 2; i < to - 2; i++) {
            terms.add(new Term(new String(characters, i - 1, 2), false, new String(characters, i, 2)));
        }
    }

    /** Returns the bits that every matching product has. */
    Signature signature() {
        Signature signature = new Signature();
        signature.addSku(whole);
        for (Term term : terms) {
            if (term.alternative() == null) {
                signature.addWords(term.text());
            }
        }
        return signature;
    }

    boolean isEmpty() {
        return whole.isEmpty();
    }

    boolean isSkuOf(IndexedProduct product) {
        return !whole.isEmpty() && (whole.equals(product.sku()) || whole.equals(product.merchantSku()));
    }

    boolean match(IndexedProduct product) {
        for (Term term : terms) {
            if (!has(product.title(), term) && !has(product.optionValues(), term)) {
                String merchantSku = product.merchantSku();
                return product.sku().startsWith(whole) || (merchantSku != null && merchantSku.startsWith(whole));
            }
        }
        return true;
    }

    private static boolean has(String text, Term term) {
        for (int at = text.indexOf(term.text()); at >= 0; at = text.indexOf(term.text(), at + 1)) {
            if (at == 0 || !term.startsAWord() || !Character.isLetterOrDigit(text.charAt(at - 1))) {
                return true;
            }
        }
        return term.alternative() != null && text.contains(term.alternative());
    }
}
