package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.Table.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The first row of a table that names the SKU and at least one other column. */
record Header(Table table, Row row, List<Heading> headings) {
    private static final int SEARCHED_ROWS = 50;
    private static final int LONGEST_NAME = 64;
    /** Words that may follow a column's name. "Price (required)" is the price, but "Price (old)" is another column. */
    private static final Pattern REMARKS =
            Pattern.compile("required|optional|pcs|units|yesno|^yn$|truefalse|incltax|inclvat|必填|选填|件|个|台|双|是否|含税");

    /** Our API and WooCommerce have a yes-or-no column with such a name. Its 1 must not be read as a stock of 1. */
    private static final Pattern STOCK_FLAG = Pattern.compile("(?i)\\s*(in_?stock|in stock\\s*\\?)\\s*");

    /** A known column. Its currency is the sign in a heading such as "Price (€)", or an empty string. */
    record Heading(int index, Column column, String currency) {}

    static Optional<Header> find(Table table, ReadingLimits limits) throws IOException {
        AtomicReference<Header> found = new AtomicReference<>();
        AtomicInteger searched = new AtomicInteger();
        try {
            table.read(row -> {
                limits.check(row);
                if (row.isBlank()) {
                    return true;
                }
                Header header = of(table, row);
                // A title such as "SKU, price" looks like a header. So of several in a row, the last one is taken.
                if (header.isComplete()) {
                    found.set(header);
                }
                return (header.isComplete() || found.get() == null) && searched.incrementAndGet() < SEARCHED_ROWS;
            });
        } catch (ImportErrors.FileRefused refusal) {
            // An error below the header is reported later, when the rows are read.
            if (found.get() == null) {
                throw refusal;
            }
        }
        return Optional.ofNullable(found.get());
    }

    static ImportErrors.FileRefused missing() {
        return ImportErrors.fatal(
                1,
                "None of the first " + SEARCHED_ROWS
                        + " rows is a header: one that names the column sku and at least one"
                        + " of title, price, stock, stockDelta, description, imageUrl, category, active and saleOnly.");
    }

    private static Header of(Table table, Row row) {
        List<Heading> headings = new ArrayList<>();
        for (int index = 0; index < row.cells().size(); index++) {
            Heading heading = heading(index, row.cell(index).text());
            if (heading != null) {
                headings.add(heading);
            }
        }
        // If a file has both "sku" and "code", then "code" means something else. So does "status" beside "active".
        for (Column column : List.of(Column.SKU, Column.ACTIVE)) {
            Predicate<Heading> exact =
                    heading -> Column.key(row.cell(heading.index()).text()).equals(column.field);
            if (headings.stream().anyMatch(exact)) {
                headings.removeIf(heading -> heading.column() == column && !exact.test(heading));
            }
        }
        return new Header(table, row, headings);
    }

    private static @Nullable Heading heading(int index, String name) {
        String key = name.length() > LONGEST_NAME || STOCK_FLAG.matcher(name).matches() ? "" : Column.key(name);
        for (int end = key.length(); end > 0; end--) {
            Column column = Column.withKey(key.substring(0, end));
            if (column == null) {
                continue;
            }
            String rest = REMARKS.matcher(key.substring(end)).replaceAll("");
            // A name in two languages, such as "货号 SKU", is one name.
            if (rest.isEmpty() || Column.withKey(rest) == column) {
                return new Heading(index, column, "");
            }
            if (column == Column.PRICE && ShopCurrency.isSign(rest)) {
                return new Heading(index, column, rest);
            }
        }
        return null;
    }

    private boolean isComplete() {
        return headings.size() > 1 && headings.stream().anyMatch(heading -> heading.column() == Column.SKU);
    }

    /** Refuses a header that has two columns for one field, or prices in another currency. */
    void check(ShopCurrency shopCurrency) {
        ImportErrors errors = new ImportErrors();
        Map<Column, Heading> first = new EnumMap<>(Column.class);
        for (Heading heading : headings) {
            Heading earlier = first.putIfAbsent(heading.column(), heading);
            if (earlier != null) {
                errors.add(
                        row.line(),
                        "The columns %s and %s both give %s. Rename or delete one."
                                .formatted(name(earlier), name(heading), heading.column().field));
            }
            if (!shopCurrency.accepts(heading.currency())) {
                errors.add(row.line(), "The column " + name(heading) + " " + shopCurrency.mismatchMessage() + ".");
            }
        }
        errors.refuseIfAny();
    }

    private String name(Heading heading) {
        return Cell.quote(row.cell(heading.index()).text());
    }
}
