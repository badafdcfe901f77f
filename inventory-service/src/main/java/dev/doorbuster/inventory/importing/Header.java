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
    /** What may follow a column's name without changing its meaning, as "old" or "cents" would. */
    private static final Pattern REMARKS =
            Pattern.compile("required|optional|pcs|units|yesno|^yn$|truefalse|incltax|inclvat|必填|选填|件|个|台|双|是否|含税");

    /** The API's own flag and WooCommerce's. Read as the count "In stock", their 1 would take away all other units. */
    private static final Pattern STOCK_FLAG = Pattern.compile("(?i)\\s*(in_?stock|in stock\\s*\\?)\\s*");

    /** @param currency the sign in a heading such as "Price (€)", or nothing */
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
                // A title can look like a header, but then the real one follows it.
                if (header.isComplete()) {
                    found.set(header);
                }
                return (header.isComplete() || found.get() == null) && searched.incrementAndGet() < SEARCHED_ROWS;
            });
        } catch (Mistakes.Refusal refusal) {
            // Below a header it is found again, when the rows are read.
            if (found.get() == null) {
                throw refusal;
            }
        }
        return Optional.ofNullable(found.get());
    }

    static Mistakes.Refusal missing() {
        return Mistakes.fatal(
                1,
                "None of the first " + SEARCHED_ROWS + " rows is a header: one that names the column sku and at least one"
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
        // Beside a column of that very name, "code", 编号 or "status" means something else.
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
            if (column == Column.PRICE && Money.isSign(rest)) {
                return new Heading(index, column, rest);
            }
        }
        return null;
    }

    private boolean isComplete() {
        return headings.size() > 1 && headings.stream().anyMatch(heading -> heading.column() == Column.SKU);
    }

    /** Refuses a header that leaves in doubt what its columns mean. */
    void check(Money money) {
        Mistakes mistakes = new Mistakes();
        Map<Column, Heading> first = new EnumMap<>(Column.class);
        for (Heading heading : headings) {
            Heading earlier = first.putIfAbsent(heading.column(), heading);
            if (earlier != null) {
                mistakes.add(
                        row.line(),
                        "The columns %s and %s both give %s. Rename or delete one."
                                .formatted(name(earlier), name(heading), heading.column().field));
            }
            if (!money.accepts(heading.currency())) {
                mistakes.add(row.line(), "The column " + name(heading) + " " + money.foreign() + ".");
            }
        }
        mistakes.refuseIfAny();
    }

    private String name(Heading heading) {
        return Cell.quote(row.cell(heading.index()).text());
    }
}
