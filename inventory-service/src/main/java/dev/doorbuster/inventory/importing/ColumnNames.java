package dev.doorbuster.inventory.importing;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the column that a heading means, among the names that other systems give it. */
public final class ColumnNames<C> {
    private static final int LONGEST_NAME = 64;
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}\\p{Sc}%+±]");
    /** Words that may follow a column's name. "Price (required)" is the price, but "Price (old)" is another column. */
    private static final Pattern REMARKS =
            Pattern.compile("required|optional|pcs|units|yesno|^yn$|truefalse|incltax|inclvat|必填|选填|件|个|台|双|是否|含税");

    private final Map<String, C> byKey = new HashMap<>();

    /** Commas separate the names of one column. */
    public ColumnNames(C[] columns, Function<C, String> names) {
        for (C column : columns) {
            Pattern.compile(",").splitAsStream(names.apply(column)).forEach(name -> byKey.put(key(name), column));
        }
    }

    /** A column, and what follows its name in the heading, such as the "€" of "Price (€)". */
    public record Match<C>(C column, String suffix) {}

    /** Makes names comparable: "Item No." and "ＩＴＥＭ_ＮＯ" both become "itemno". */
    public static String key(String name) {
        return PUNCTUATION
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    public @Nullable C columnOf(String heading) {
        Match<C> match = match(heading, (column, suffix) -> false);
        return match == null ? null : match.column();
    }

    public @Nullable Match<C> match(String heading, BiPredicate<C, String> takesSuffix) {
        String key = heading.length() > LONGEST_NAME ? "" : key(heading);
        for (int end = key.length(); end > 0; end--) {
            C column = byKey.get(key.substring(0, end));
            if (column == null) {
                continue;
            }
            String rest = REMARKS.matcher(key.substring(end)).replaceAll("");
            // A name in two languages, such as "货号 SKU", is one name.
            if (rest.isEmpty() || column.equals(byKey.get(rest))) {
                return new Match<>(column, "");
            }
            if (takesSuffix.test(column, rest)) {
                return new Match<>(column, rest);
            }
        }
        return null;
    }
}
