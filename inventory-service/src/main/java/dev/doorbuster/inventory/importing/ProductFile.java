package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Table.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A file's rows, read without a look at the catalogue.
 *
 * @param rows those that have no mistake
 * @param readAs what was decided in reading it
 */
record ProductFile(List<ProductRow> rows, List<String> ignoredColumns, String readAs, List<Mistakes.Mistake> warnings, Mistakes mistakes) {
    static final int ROWS = 200_000;
    /** Blank ones, and those inside cells, included. */
    static final int LINES = 2_000_000;
    /** As much as the largest CSV file can hold. An xlsx file can repeat a long text at no cost. */
    private static final long CHARACTERS = Bounds.IMPORT_BYTES;
    /** Reading slows down with the square of a sheet's array formulas. */
    private static final Duration READING = Duration.ofSeconds(60);

    static ProductFile below(Header header, Money money) throws IOException {
        header.check(money);
        Mistakes mistakes = new Mistakes();
        RowReader reader = new RowReader(header, money, mistakes);
        AtomicInteger rows = new AtomicInteger();
        AtomicLong characters = new AtomicLong();
        long deadline = System.nanoTime() + READING.toNanos();
        header.table().read(row -> {
            checkLine(row);
            if (System.nanoTime() - deadline > 0) {
                throw tooLarge("Reading a file may take at most " + READING.toSeconds() + " s. Save it as CSV.");
            }
            if (row.line() > header.row().line()
                    && !row.isBlank()
                    && (rows.incrementAndGet() > ROWS || characters.addAndGet(reader.add(row)) > CHARACTERS)) {
                throw tooLarge(
                        "A file may have at most %s rows and %s characters. Split it.".formatted(ROWS, CHARACTERS));
            }
            return true;
        });
        String readAs = header.table().description() + ", with the header in line "
                + header.row().line();
        return new ProductFile(reader.finish(), reader.ignoredColumns(), readAs, reader.warnings(), mistakes);
    }

    static void checkLine(Row row) {
        if (row.line() > LINES) {
            throw tooLarge("A file may have at most " + LINES + " lines, blank ones included.");
        }
    }

    static ProblemException tooLarge(String detail) {
        return Problem.ofStatus(413, detail).raise();
    }
}
