package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.Table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the row that looks most like a header among the top rows of a table: the first with the most cells of words. */
final class HeaderGuess {
    private final List<Integer> widths = new ArrayList<>();
    private @Nullable Row best;
    /** A single cell is a title, or a row that was split at the wrong delimiter. */
    private long mostWords = 1;

    void consider(Row row) {
        widths.add(row.cells().size());
        long words = row.cells().stream()
                .filter(cell -> cell.text().codePoints().anyMatch(Character::isLetter))
                .count();
        if (words > mostWords) {
            best = row;
            mostWords = words;
        }
    }

    @Nullable
    Row row() {
        return best;
    }

    /** Compares the guesses for several delimiters. With the right one, the most rows are as wide as the header. */
    long fit() {
        return best == null
                ? 0
                : (long) Collections.frequency(widths, best.cells().size()) * ReadingLimits.COLUMNS + mostWords;
    }
}
