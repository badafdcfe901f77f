package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Table.Row;
import java.time.Duration;

/**
 * The limits that hold for CSV and xlsx files alike. Together with those of {@link XlsxLimits}, they keep an import
 * within a heap of 512 MiB. An instance times the reading of one file.
 */
public final class ReadingLimits {
    public static final int ROWS = 200_000;
    /** Blank lines count, and so do line breaks inside cells. */
    public static final int LINES = 2_000_000;
    /** A spreadsheet's last column is XFD, the 16,384th. */
    public static final int COLUMNS = 16_384;

    static final int ROW_CHARACTERS = 1_000_000;
    /** As much text as the largest CSV file can hold. A small xlsx file can repeat a long text in every row. */
    static final int CHARACTERS = Bounds.IMPORT_BYTES;

    private static final Duration TIME = Duration.ofSeconds(60);

    private final long deadlineNanos = System.nanoTime() + TIME.toNanos();

    void check(Row row) {
        checkTime();
        if (row.line() > LINES) {
            throw tooLarge("A file may have at most " + LINES + " lines, blank ones included.");
        }
    }

    /** Even a small xlsx file can be slow, because the library checks each cell against every array formula. */
    void checkTime() {
        if (System.nanoTime() - deadlineNanos > 0) {
            throw tooLarge("Reading a file may take at most " + TIME.toSeconds() + " s. Save it as CSV.");
        }
    }

    static void checkColumns(int line, long columns) {
        if (columns > COLUMNS) {
            throw ImportErrors.fatal(line, "This row has more than " + COLUMNS + " columns.");
        }
    }

    static ProblemException tooLarge(String detail) {
        return Problem.ofStatus(413, detail).raise();
    }
}
