package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.Table.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The known columns of a file of products. Its header is the first row that names the SKU and at least one other. */
record ProductHeader(Header header, List<Heading> headings) {
    static final Layout LAYOUT = new Layout(
            "products",
            "the column sku and at least one of title, price, stock, stockDelta, description, imageUrl, category, active"
                    + " and saleOnly",
            ProductHeader::knownColumns);

    /** Our API and WooCommerce have a yes-or-no column with such a name. Its 1 must not be read as a stock of 1. */
    private static final Pattern STOCK_FLAG = Pattern.compile("(?i)\\s*(in_?stock|in stock\\s*\\?)\\s*");

    /** A known column. Its currency is the sign in a heading such as "Price (€)", or an empty string. */
    record Heading(int index, Column column, String currency) {}

    static ProductHeader of(Header header) {
        return new ProductHeader(header, headings(header.row()));
    }

    private static int knownColumns(Row row) {
        List<Heading> headings = headings(row);
        boolean complete = headings.size() > 1 && headings.stream().anyMatch(heading -> heading.column() == Column.SKU);
        return complete ? headings.size() : 0;
    }

    private static List<Heading> headings(Row row) {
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
                    heading -> ColumnNames.key(row.cell(heading.index()).text()).equals(column.field);
            if (headings.stream().anyMatch(exact)) {
                headings.removeIf(heading -> heading.column() == column && !exact.test(heading));
            }
        }
        return headings;
    }

    private static @Nullable Heading heading(int index, String name) {
        ColumnNames.Match<Column> match =
                Column.NAMES.match(name, (column, suffix) -> column == Column.PRICE && ShopCurrency.isSign(suffix));
        return match == null || STOCK_FLAG.matcher(name).matches()
                ? null
                : new Heading(index, match.column(), match.suffix());
    }

    /** Refuses a header that has two columns for one field, or prices in another currency. */
    void check(ShopCurrency shopCurrency) {
        ImportErrors errors = new ImportErrors();
        int line = header.row().line();
        Map<Column, Heading> first = new EnumMap<>(Column.class);
        for (Heading heading : headings) {
            Heading earlier = first.putIfAbsent(heading.column(), heading);
            if (earlier != null) {
                errors.add(line, header.twoColumnsMessage(earlier.index(), heading.index(), heading.column().field));
            }
            if (!shopCurrency.accepts(heading.currency())) {
                errors.add(
                        line,
                        "The column " + header.name(heading.index()) + " " + shopCurrency.mismatchMessage() + ".");
            }
        }
        errors.refuseIfAny();
    }
}
