package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.product.ProductBounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one pass over the rows below a header. It turns each into a {@link ProductRow}, or notes its errors. */
final class RowReader {
    private static final int MOST_IGNORED_NAMED = 100;
    private static final int LONGEST_CURRENCY = 64;
    private static final Pattern IMAGE_URL = Pattern.compile(ProductBounds.IMAGE_URL_SYNTAX);

    private final Header header;
    private final ShopCurrency shopCurrency;
    private final NumberParser numbers;
    private final ImportErrors errors = new ImportErrors();
    private final Map<Column, Integer> indexes = new EnumMap<>(Column.class);
    private final Map<String, Integer> firstLines = new HashMap<>();
    private final Set<Integer> ignored = new TreeSet<>();
    private final List<ProductRow> rows = new ArrayList<>();
    private final List<ImportErrors.LineMessage> warnings = new ArrayList<>();

    RowReader(ProductHeader columns, ShopCurrency shopCurrency, NumberParser numbers) {
        this.header = columns.header();
        this.shopCurrency = shopCurrency;
        this.numbers = numbers;
        columns.headings().forEach(heading -> indexes.put(heading.column(), heading.index()));
        noteIgnored(header.row());
    }

    void readAll() throws IOException {
        header.readRows(row -> {
            int before = rows.size();
            add(row);
            return rows.size() > before ? rows.get(before).characters() : 0;
        });
    }

    ProductFile result() {
        return new ProductFile(rows, ignoredColumns(), header.readAs(), warnings, errors);
    }

    private void add(Row row) {
        if (isShifted(row)) {
            errors.add(row.line(), header.overrunMessage(row));
            return;
        }
        noteIgnored(row);
        if (warnings.isEmpty()) {
            header.table()
                    .warningAbout(row)
                    .ifPresent(text -> warnings.add(new ImportErrors.LineMessage(row.line(), text)));
        }
        Map<Column, Cell> cells = new EnumMap<>(Column.class);
        indexes.forEach((column, index) -> cells.put(column, row.cell(index)));
        cells.values().removeIf(Cell::isBlank);
        if (!cells.containsKey(Column.SKU)) {
            errors.add(row.line(), "sku is missing.");
            return;
        }
        List<String> rowErrors = new ArrayList<>();
        String sku = value(cells, Column.SKU, TextParser::sku, rowErrors);
        rowErrors.forEach(error -> errors.add(row.line(), error));
        if (sku == null) {
            return;
        }
        Integer first = firstLines.putIfAbsent(sku, row.line());
        if (first != null) {
            errors.add(row.line(), "sku " + Cell.quote(sku) + " is a duplicate: line " + first + " has it too.");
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

    /**
     * Detects a delimiter inside a value without quotes, which moves the later cells one column to the right. Extra
     * blank cells are normally harmless. But in {@code A,19,99,} the price 19,99 has probably been split in two.
     */
    private boolean isShifted(Row row) {
        int width = header.row().cells().size();
        char delimiter = header.table().delimiter();
        Integer price = indexes.get(Column.PRICE);
        boolean priceMayHaveSplit = delimiter == ','
                && price != null
                && (row.cells().size() > width || header.row().cell(price + 1).isBlank())
                && row.cell(price).text().matches("\\D*\\d+")
                && row.cell(price + 1).text().matches("\\d.*");
        return priceMayHaveSplit || header.isOverrunBy(row);
    }

    private void readValues(int line, String sku, Map<Column, Cell> cells) {
        List<String> rowErrors = new ArrayList<>();
        ProductRow row = new ProductRow(
                line,
                sku,
                false,
                null,
                value(cells, Column.TITLE, cell -> TextParser.text(cell, ProductBounds.TITLE), rowErrors),
                value(cells, Column.PRICE, numbers::price, rowErrors),
                value(cells, Column.DESCRIPTION, cell -> TextParser.text(cell, ProductBounds.DESCRIPTION), rowErrors),
                value(cells, Column.IMAGE_URL, RowReader::imageUrl, rowErrors),
                value(cells, Column.CATEGORY, cell -> TextParser.text(cell, ProductBounds.CATEGORY), rowErrors),
                null,
                null,
                null,
                value(cells, Column.ACTIVE, TextParser::flag, rowErrors),
                value(cells, Column.SALE_ONLY, TextParser::flag, rowErrors),
                null,
                null,
                value(cells, Column.STOCK, cell -> numbers.count(cell, 0), rowErrors),
                value(cells, Column.STOCK_DELTA, cell -> numbers.count(cell, -Bounds.UNITS), rowErrors));
        Cell currency = cells.getOrDefault(Column.CURRENCY, Cell.BLANK);
        if (currency.text().length() > LONGEST_CURRENCY || !shopCurrency.accepts(currency.text())) {
            rowErrors.add("A row in " + Cell.quote(currency.text()) + " " + shopCurrency.mismatchMessage() + ".");
        }
        if (cells.containsKey(Column.STOCK) && cells.containsKey(Column.STOCK_DELTA)) {
            rowErrors.add("A row may give stock or stockDelta, not both.");
        }
        rowErrors.forEach(error -> errors.add(line, error));
        if (rowErrors.isEmpty()) {
            rows.add(row);
        }
    }

    private static String imageUrl(Cell cell) {
        String url = TextParser.text(cell, ProductBounds.IMAGE_URL);
        if (!IMAGE_URL.matcher(url).matches()) {
            throw new InvalidCell(ProductBounds.IMAGE_URL_RULE);
        }
        return url;
    }

    private static <T> @Nullable T value(
            Map<Column, Cell> cells, Column column, Function<Cell, T> reader, List<String> rowErrors) {
        Cell cell = cells.get(column);
        if (cell == null) {
            return null;
        }
        try {
            return reader.apply(cell.requireUsable());
        } catch (InvalidCell bad) {
            rowErrors.add(bad.about(column.field, cell));
            return null;
        }
    }
}
