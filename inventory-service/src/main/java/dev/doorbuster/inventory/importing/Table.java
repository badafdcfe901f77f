package dev.doorbuster.inventory.importing;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A worksheet, or a CSV file as split at one delimiter. */
interface Table {
    /** Its line is where it starts, as an editor or a spreadsheet counts. */
    record Row(int line, List<Cell> cells) {
        Cell cell(int index) {
            return index < cells.size() ? cells.get(index) : Cell.BLANK;
        }

        boolean isBlank() {
            return cells.stream().allMatch(Cell::isBlank);
        }
    }

    /** Hands over row after row from the top, for as long as the reader returns true. */
    void read(Predicate<Row> reader) throws IOException;

    /** Tells the merchant how the file was taken. */
    String description();

    /** Returns a warning if this row may not have been read as its author meant it. */
    default Optional<String> warningAbout(Row row) {
        return Optional.empty();
    }

    /** 0 for a worksheet. */
    char delimiter();
}
