package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.Table.Row;
import java.util.function.ToIntFunction;

/**
 * How to recognise the header of one kind of file.
 *
 * @param lists what its rows are, such as "products"
 * @param requiredColumns the columns that a header must name, as an error message puts it
 * @param knownColumns how many known columns a row names, or 0 if it lacks a required one
 * @param mappable true if a request can say what the columns mean. A file without a known header is then opened at the
 *     row that looks most like one
 */
public record Layout(String lists, String requiredColumns, ToIntFunction<Row> knownColumns, boolean mappable) {
    public Layout(String lists, String requiredColumns, ToIntFunction<Row> knownColumns) {
        this(lists, requiredColumns, knownColumns, false);
    }
}
