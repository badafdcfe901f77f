package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.product.ProductBounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows below a header into products' values, and notes every mistake on the way. */
final class RowReader {
    private static final int MOST_IGNORED_NAMED = 100;
    private static final int LONGEST_CURRENCY = 64;
    private static final Pattern IMAGE_URL = Pattern.compile(ProductBounds.IMAGE_URL_SYNTAX);

    private final Header header;
    private final Money money;
    private final Numbers numbers;
    private final Mistakes mistakes = new Mistakes();
    private final Map<Column, Integer> indexes = new EnumMap<>(Column.class);
    private final Map<String, Integer> firstLines = new HashMap<>();
    private final Set<Integer> ignored = new TreeSet<>();
    private final List<ProductRow> rows = new ArrayList<>();
    private final List<Mistakes.Mistake> warnings = new ArrayList<>();
    private int rowCount;
    private long keptCharacters;

    RowReader(Header header, Money money, Numbers numbers) {
        this.header = header;
        this.money = money;
        this.numbers = numbers;
        header.headings().forEach(heading -> indexes.put(heading.column(), heading.index()));
        noteIgnored(header.row());
    }

    void readAll(ReadingLimits limits) throws IOException {
        header.table().read(row -> {
            limits.check(row);
            if (row.line() > header.row().line() && !row.isBlank()) {
                rowCount++;
                add(row);
            }
            if (rowCount > ReadingLimits.ROWS || keptCharacters > ReadingLimits.CHARACTERS) {
                throw ReadingLimits.tooLarge("A file may have at most %s rows and %s characters. Split it."
                        .formatted(ReadingLimits.ROWS, ReadingLimits.CHARACTERS));
            }
            return true;
        });
    }

    ProductFile result() {
        String readAs = header.table().description() + ", with the header in line " + header.row().line();
        return new ProductFile(rows, ignoredColumns(), readAs, warnings, mistakes);
    }

    private void add(Row row) {
        if (isShifted(row)) {
            mistakes.add(
                    row.line(),
                    "This row has %s cells and the header %s. Put a value that contains the delimiter in quotes."
                            .formatted(
                                    row.cells().size(),
                                    header.row().cells().stream()
                                            .filter(cell -> !cell.isBlank())
                                            .count()));
            return;
        }
        noteIgnored(row);
        if (warnings.isEmpty()) {
            header.table().warningAbout(row).ifPresent(text -> warnings.add(new Mistakes.Mistake(row.line(), text)));
        }
        Map<Column, Cell> cells = new EnumMap<>(Column.class);
        indexes.forEach((column, index) -> cells.put(column, row.cell(index)));
        cells.values().removeIf(Cell::isBlank);
        if (!cells.containsKey(Column.SKU)) {
            mistakes.add(row.line(), "sku is missing.");
            return;
        }
        List<String> complaints = new ArrayList<>();
        String sku = value(cells, Column.SKU, Texts::sku, complaints);
        complaints.forEach(complaint -> mistakes.add(row.line(), complaint));
        if (sku == null) {
            return;
        }
        Integer first = firstLines.putIfAbsent(sku, row.line());
        if (first != null) {
            mistakes.add(row.line(), "sku " + Cell.quote(sku) + " is a duplicate: line " + first + " has it too.");
            return;
        }
        readValues(row.line(), sku, cells);
    }

    private List<String> ignoredColumns() {
        return ignored.stream()
                .map(index -> header.row().cell(index).isBlank()
                        ? "(column " + (index + 1) + ")"
                        : Cell.shorten(header.row().cell(index).text()))
                .toList();
    }

    private void noteIgnored(Row row) {
        for (int index = 0; index < row.cells().size() && ignored.size() < MOST_IGNORED_NAMED; index++) {
            if (!row.cell(index).isBlank() && !ignored.contains(index) && !indexes.containsValue(index)) {
                ignored.add(index);
            }
        }
    }

    /** An unquoted delimiter moves the cells after it. Extra blank cells are harmless, unless a price may have split. */
    private boolean isShifted(Row row) {
        int width = header.row().cells().size();
        char delimiter = header.table().delimiter();
        Integer price = indexes.get(Column.PRICE);
        boolean priceMayHaveSplit = delimiter == ','
                && price != null
                && (row.cells().size() > width || header.row().cell(price + 1).isBlank())
                && row.cell(price).text().matches("\\D*\\d+")
                && row.cell(price + 1).text().matches("\\d.*");
        return priceMayHaveSplit
                || (delimiter != 0 && !row.cells().stream().skip(width).allMatch(Cell::isBlank));
    }

    private void readValues(int line, String sku, Map<Column, Cell> cells) {
        List<String> complaints = new ArrayList<>();
        ProductRow row = new ProductRow(
                line,
                sku,
                value(cells, Column.TITLE, cell -> Texts.text(cell, ProductBounds.TITLE), complaints),
                value(cells, Column.PRICE, numbers::price, complaints),
                value(cells, Column.DESCRIPTION, cell -> Texts.text(cell, ProductBounds.DESCRIPTION), complaints),
                value(cells, Column.IMAGE_URL, RowReader::imageUrl, complaints),
                value(cells, Column.CATEGORY, cell -> Texts.text(cell, ProductBounds.CATEGORY), complaints),
                value(cells, Column.ACTIVE, Texts::flag, complaints),
                value(cells, Column.SALE_ONLY, Texts::flag, complaints),
                value(cells, Column.STOCK, cell -> numbers.count(cell, 0), complaints),
                value(cells, Column.STOCK_DELTA, cell -> numbers.count(cell, -Bounds.UNITS), complaints));
        Cell currency = cells.getOrDefault(Column.CURRENCY, Cell.BLANK);
        if (currency.text().length() > LONGEST_CURRENCY || !money.accepts(currency.text())) {
            complaints.add("A row in " + Cell.quote(currency.text()) + " " + money.foreign() + ".");
        }
        if (cells.containsKey(Column.STOCK) && cells.containsKey(Column.STOCK_DELTA)) {
            complaints.add("A row may give stock or stockDelta, not both.");
        }
        complaints.forEach(complaint -> mistakes.add(line, complaint));
        if (complaints.isEmpty()) {
            rows.add(row);
            keptCharacters += row.characters();
        }
    }

    private static String imageUrl(Cell cell) {
        String url = Texts.text(cell, ProductBounds.IMAGE_URL);
        if (!IMAGE_URL.matcher(url).matches()) {
            throw new BadValue(ProductBounds.IMAGE_URL_RULE);
        }
        return url;
    }

    private static <T> @Nullable T value(
            Map<Column, Cell> cells, Column column, Function<Cell, T> reader, List<String> complaints) {
        Cell cell = cells.get(column);
        if (cell == null) {
            return null;
        }
        try {
            return reader.apply(cell.usable());
        } catch (BadValue bad) {
            complaints.add(column.field + " " + Cell.quote(cell.text()) + " " + bad.getMessage() + ".");
            return null;
        }
    }
}
