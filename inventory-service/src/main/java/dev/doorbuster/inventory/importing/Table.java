package dev.doorbuster.inventory.importing;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The rows of a worksheet or of a CSV file. */
public interface Table {
    /** One row, with the line on which an editor or a spreadsheet shows its start. */
    record Row(int line, List<Cell> cells) {
        public Cell cell(int index) {
            return index < cells.size() ? cells.get(index) : Cell.BLANK;
        }

        boolean isBlank() {
            return cells.stream().allMatch(Cell::isBlank);
        }
    }

    /** Passes each row to the reader, from the top, until the reader returns false. */
    void read(Predicate<Row> reader) throws IOException;

    /** Tells the merchant how the file was read, for example "CSV in UTF-8, separated by tabs". */
    String description();

    /** Returns a warning if this row may not have been read as its author meant it. */
    default Optional<String> warningAbout(Row row) {
        return Optional.empty();
    }

    /** Returns 0 for a worksheet, which has no delimiter. */
    char delimiter();
}
