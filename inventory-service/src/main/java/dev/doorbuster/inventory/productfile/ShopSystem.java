package dev.doorbuster.inventory.productfile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes how one shop system writes its products. {@link ShopSystems} has the descriptions, and {@link RowReader}
 * follows them. Every argument called {@code headings} is written as {@link HeadingPattern} says.
 */
final class ShopSystem {
    /** How a row finds the row of its product, from which it takes what it lacks. */
    enum Variants {
        /** Each row stands for itself. */
        UNLINKED,
        /** The product is the first row of the same group that has a title. */
        SHARE_A_GROUP,
        /** The product is the nearest row above that has a title. */
        FOLLOW_THEIR_PRODUCT,
        /** The product has a row of its own, which is not for sale. It names its variants, or they name it. */
        HAVE_A_PARENT_ROW
    }

    /** Holds for a row whose cell under one of the headings matches. A column that the file lacks counts as blank. */
    record Condition(HeadingPattern headings, Pattern cell) {}

    /** Warns of the rows for which all conditions hold. It is about the first condition's column. */
    record Caution(String message, List<Condition> conditions) {}

    private record Source(Column column, HeadingPattern headings, CellSyntax syntax) {}

    /** A longer number comes later, so that "Option 10" follows "Option 9". */
    private static final Comparator<Heading> BY_NUMBER =
            Comparator.<Heading>comparingInt(heading -> heading.key().length()).thenComparing(Heading::key);

    final @Nullable String name;
    /**
     * True for another maker's system. Nobody wrote its file for Doorbuster, so a value that Doorbuster cannot hold, such
     * as a negative count, is adapted with a warning. In other files it is an error.
     */
    final boolean foreign;

    final Variants variants;
    final List<Caution> cautions = new ArrayList<>();

    private final List<List<HeadingPattern>> signs = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private Predicate<Heading> harmless = heading -> false;
    private Predicate<String> parentType = type -> false;
    private Predicate<String> unsoldType = type -> false;
    private boolean minorUnits;

    private ShopSystem(@Nullable String name, boolean foreign, Variants variants) {
        this.name = name;
        this.foreign = foreign;
        this.variants = variants;
    }

    static ShopSystem foreign(String name, Variants variants) {
        return new ShopSystem(name, true, variants);
    }

    static ShopSystem own(@Nullable String name) {
        return new ShopSystem(name, false, Variants.UNLINKED);
    }

    static Condition cell(String headings, String regex) {
        return new Condition(new HeadingPattern(headings), Pattern.compile("(?is)" + regex));
    }

    /** A header that has all of these columns is this system's. */
    ShopSystem knownBy(String... headings) {
        signs.add(Arrays.stream(headings).map(HeadingPattern::new).toList());
        return this;
    }

    ShopSystem reads(Column column, String headings) {
        return reads(column, headings, CellSyntax.AS_IT_IS);
    }

    /** Of several lines for a field that has one value, the first whose cell is not blank gives it. */
    ShopSystem reads(Column column, String headings, CellSyntax syntax) {
        sources.add(new Source(column, new HeadingPattern(headings), syntax));
        return this;
    }

    /** Names the types of the rows that only describe their variants, and of those that Doorbuster cannot sell. */
    ShopSystem types(String parentRegex, String unsoldRegex) {
        parentType = listing(parentRegex);
        unsoldType = listing(unsoldRegex);
        return this;
    }

    /** A cell can list several types, as in "variable, virtual". The text "Variable speed drills" names none. */
    private static Predicate<String> listing(String regex) {
        return Pattern.compile("(?i)(?:^|, ?)(?:" + regex + ")(?:,|$)").asPredicate();
    }

    /** Says that a price without a decimal mark is in the currency's smallest unit, so that 1200 is 12.00. */
    ShopSystem pricesInMinorUnits() {
        minorUnits = true;
        return this;
    }

    ShopSystem warns(String message, Condition... conditions) {
        cautions.add(new Caution(message, List.of(conditions)));
        return this;
    }

    /** Names the columns that sound like a price, a count or a status, but change none of them. */
    ShopSystem ignores(String headings) {
        harmless = harmless.or(new HeadingPattern(headings));
        return this;
    }

    boolean wrote(List<Heading> header) {
        return signs.stream()
                .anyMatch(sign -> sign.stream().allMatch(part -> header.stream().anyMatch(part)));
    }

    /** Tells whether the table reads this column, warns of it or knows it to be harmless. */
    boolean knows(Heading heading) {
        return harmless.test(heading)
                || sources.stream().anyMatch(source -> source.headings().test(heading))
                || cautions.stream()
                        .flatMap(caution -> caution.conditions().stream())
                        .anyMatch(condition -> condition.headings().test(heading));
    }

    boolean hasPricesInMinorUnits() {
        return minorUnits;
    }

    boolean isParentType(String type) {
        return parentType.test(type);
    }

    boolean isUnsoldType(String type) {
        return unsoldType.test(type);
    }

    /** Returns the columns that the table reads, in the table's order. */
    List<Feed> feeds(List<Heading> header, String currencyCode) {
        List<Feed> feeds = new ArrayList<>();
        for (Source source : sources) {
            Stream<Heading> found = header.stream()
                    .filter(source.headings())
                    .filter(heading -> !source.headings().endsInCurrency()
                            || heading.key().endsWith(currencyCode.toLowerCase(Locale.ROOT)))
                    .filter(heading -> feeds.stream().noneMatch(feed -> feed.index() == heading.index()));
            List<Heading> taken = (source.headings().isNumbered() ? found.sorted(BY_NUMBER) : found.limit(1)).toList();
            taken.forEach(heading -> feeds.add(new Feed(heading, source.column(), source.syntax(), "")));
        }
        return feeds;
    }
}
