package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.product.ProductBounds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the options of one row, in whichever way its file gives them. */
final class RowOptions {
    private static final Pattern BETWEEN_PAIRS = Pattern.compile(",(?=[\\w-]+=)");
    /** Magento lists these beside a variant's options. */
    private static final Pattern NO_OPTION = Pattern.compile("default|display|price|image|");

    private final RowCells cells;
    private final Map<String, String> options = new LinkedHashMap<>();

    private RowOptions(RowCells cells) {
        this.cells = cells;
    }

    /**
     * @param isVariant false for a product whose numbered columns only describe it, as WooCommerce's attributes can
     * @param listed what the row's parent lists for it, such as {@code size=S,color=Red}
     */
    static Map<String, String> read(RowCells cells, SharedValues shared, boolean isVariant, String listed) {
        RowOptions read = new RowOptions(cells);
        if (isVariant) {
            read.addNumbered(shared);
        }
        if (!listed.isEmpty()) {
            BETWEEN_PAIRS
                    .splitAsStream(listed)
                    .map(pair -> pair.split("=", 2))
                    .filter(pair ->
                            pair.length == 2 && !NO_OPTION.matcher(pair[0]).matches())
                    .forEach(pair -> read.add(Cell.of(pair[0]), Cell.of(pair[1])));
        }
        List<Cell> namesAndValues = cells.cells(Column.OPTIONS);
        for (int at = 0; at < namesAndValues.size(); at += 2) {
            // A cell that could not be split stands alone, and reports its error as the value.
            read.add(namesAndValues.get(at), namesAndValues.get(Math.min(at + 1, namesAndValues.size() - 1)));
        }
        for (Feed feed : cells.columns.feeds(Column.OPTION)) {
            read.add(Cell.of(feed.heading().text()), cells.row.cell(feed.index()));
        }
        return read.options;
    }

    private void addNumbered(SharedValues shared) {
        List<Cell> values = cells.cells(Column.OPTION_VALUE);
        for (int at = 0; at < values.size(); at++) {
            String name =
                    at < shared.optionNames().size() ? shared.optionNames().get(at) : "";
            Cell value = values.get(at);
            if (value.isBlank() && !name.isEmpty() && cells.has(Column.PARENT)) {
                cells.warnings.add(
                        "The variant stands for any value of an option, which shoppers cannot choose here. Add a variant for each value.");
            }
            // Shopify gives a product without variants the option "Title", which older shops fill with the title.
            if (!(name.equals("Title") && value.text().equals(shared.title()))) {
                add(Cell.of(name.isEmpty() ? "Option " + (at + 1) : name), value);
            }
        }
    }

    private void add(Cell nameCell, Cell valueCell) {
        String value = cells.text(Column.OPTION, valueCell, ProductBounds.OPTION_VALUE);
        if (value == null) {
            return;
        }
        String name = cells.text(Column.OPTION_NAME, nameCell, ProductBounds.OPTION_NAME);
        if (nameCell.isBlank()) {
            cells.errors.add("An option has no name.");
        } else if (options.size() == ProductBounds.OPTIONS) {
            cells.errors.add("A product may have " + ProductBounds.OPTIONS + " options.");
        } else if (name != null && options.put(name, value) != null) {
            cells.errors.add("The option " + Cell.quote(name) + " is given twice.");
        }
    }
}
