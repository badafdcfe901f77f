package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.ColumnNames;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The headings that a line of a {@link ShopSystem}'s table stands for, such as {@code Variant SKU | SKU}.
 *
 * <p>Bars separate the alternatives. Case, spaces and punctuation do not matter, unless an alternative is in single
 * quotes. A closing question mark does: "In stock?" is a yes or no, and "In stock" is a count. A star stands for any text, <code>{n}</code> for a number and <code>{currency}</code> for a currency's code.
 */
final class HeadingPattern implements Predicate<Heading> {
    private static final Map<String, String> WILDCARDS = Map.of("*", ".*", "{n}", "\\d+", "{currency}", "[a-z]{3}");
    private static final Pattern PART = Pattern.compile("\\*|\\{\\w+}|[^*{]+");

    private final String written;
    private final Predicate<Heading> matches;

    HeadingPattern(String written) {
        this.written = written;
        this.matches = Pattern.compile("\\s*\\|\\s*")
                .splitAsStream(written)
                .map(HeadingPattern::alternative)
                .reduce(heading -> false, Predicate::or);
    }

    @Override
    public boolean test(Heading heading) {
        return matches.test(heading);
    }

    /** Tells whether a file can have several such columns, as with "Option1 Value" and "Option2 Value". */
    boolean isNumbered() {
        return written.contains("{n}");
    }

    boolean endsInCurrency() {
        return written.contains("{currency}");
    }

    private static Predicate<Heading> alternative(String written) {
        if (written.startsWith("'")) {
            String exact = written.substring(1, written.length() - 1);
            return heading -> heading.text().equals(exact);
        }
        Pattern key = Pattern.compile(PART.matcher(written)
                .results()
                .map(part -> WILDCARDS.getOrDefault(part.group(), Pattern.quote(ColumnNames.key(part.group()))))
                .collect(Collectors.joining()));
        boolean asks = written.endsWith("?");
        return heading ->
                key.matcher(heading.key()).matches() && (!asks || heading.text().contains("?"));
    }
}
