package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.export.SpreadsheetText;
import dev.doorbuster.inventory.importing.Table.Row;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** The row of a table that names its columns. */
public final class Header {
    /** The last heading in a report of bad rows. */
    public static final String REASON_HEADING = "Import error";

    private static final int SEARCHED_ROWS = 50;

    private final Table table;
    private final Row row;
    private final ReadingLimits limits;

    private Header(Table table, Row row, ReadingLimits limits) {
        this.table = table;
        this.row = row;
        this.limits = limits;
    }

    static Optional<Header> find(Table table, Layout layout, ReadingLimits limits) throws IOException {
        AtomicReference<Header> found = new AtomicReference<>();
        AtomicInteger searched = new AtomicInteger();
        try {
            table.read(row -> {
                limits.check(row);
                if (row.isBlank()) {
                    return true;
                }
                boolean isHeader = layout.knownColumns().applyAsInt(row) > 0;
                // A title such as "SKU, price" looks like a header. So of several in a row, the last one is taken.
                if (isHeader) {
                    found.set(new Header(table, row, limits));
                }
                return (isHeader || found.get() == null) && searched.incrementAndGet() < SEARCHED_ROWS;
            });
        } catch (ImportErrors.FileRefused refusal) {
            // An error below the header is reported later, when the rows are read.
            if (found.get() == null) {
                throw refusal;
            }
        }
        return Optional.ofNullable(found.get());
    }

    /** Finds the row that looks most like a header, where no table has a known one. */
    static Optional<Header> guess(List<Table> tables, ReadingLimits limits) throws IOException {
        Header best = null;
        long bestFit = 0;
        for (Table table : tables) {
            HeaderGuess guess = new HeaderGuess();
            readTop(table, 0, limits, guess::consider);
            Row row = guess.row();
            if (row != null && guess.fit() > bestFit) {
                best = new Header(table, row, limits);
                bestFit = guess.fit();
            }
        }
        return Optional.ofNullable(best);
    }

    /** Passes the first rows below the header to the reader. */
    public void sample(Consumer<Row> reader) throws IOException {
        readTop(table, row.line(), limits, reader);
    }

    private static void readTop(Table table, int belowLine, ReadingLimits limits, Consumer<Row> reader)
            throws IOException {
        AtomicInteger read = new AtomicInteger();
        try {
            table.read(row -> {
                limits.check(row);
                if (row.line() <= belowLine || row.isBlank()) {
                    return true;
                }
                reader.accept(row);
                return read.incrementAndGet() < SEARCHED_ROWS;
            });
        } catch (ImportErrors.FileRefused brokenRow) {
            // The rows above it are enough. The error is reported when all rows are read.
        }
    }

    public static ImportErrors.FileRefused missing(Layout layout) {
        return ImportErrors.fatal(
                1,
                "None of the first %s rows is a header: one that names %s."
                        .formatted(SEARCHED_ROWS, layout.requiredColumns()));
    }

    public Table table() {
        return table;
    }

    public Row row() {
        return row;
    }

    /** Tells the merchant which charset, delimiter or sheet was used, and where the header is. */
    public String readAs() {
        return table.description() + ", with the header in line " + row.line();
    }

    /** Passes each row below the header that is not blank to the reader, which returns how many characters it has kept. */
    public void readRows(ToLongFunction<Row> reader) throws IOException {
        readRows(0, reader);
    }

    /** The limit on characters also counts {@code keptCharacters}, which an earlier pass over the file has kept. */
    public void readRows(long keptCharacters, ToLongFunction<Row> reader) throws IOException {
        AtomicInteger rows = new AtomicInteger();
        AtomicLong characters = new AtomicLong(keptCharacters);
        boolean isReport = row.cells().stream().anyMatch(cell -> cell.text().equals(REASON_HEADING));
        table.read(next -> {
            limits.check(next);
            if (next.line() > row.line() && !next.isBlank()) {
                rows.incrementAndGet();
                characters.addAndGet(reader.applyAsLong(isReport ? unguarded(next) : next));
            }
            if (rows.get() > ReadingLimits.ROWS || characters.get() > ReadingLimits.CHARACTERS) {
                throw ReadingLimits.tooLarge("A file may have at most %s rows and %s characters. Split it."
                        .formatted(ReadingLimits.ROWS, ReadingLimits.CHARACTERS));
            }
            return true;
        });
    }

    /** A report of bad rows guards its cells against formulas, and the merchant sends it back as it is. */
    private static Row unguarded(Row row) {
        return new Row(
                row.line(),
                row.cells().stream()
                        .map(cell -> cell.error() != null || cell.number() != null
                                ? cell
                                : Cell.of(SpreadsheetText.unguarded(cell.text())))
                        .toList());
    }

    /** A delimiter inside a value without quotes moves the later cells one column to the right, past the header's end. */
    public boolean isOverrunBy(Row below) {
        return table.delimiter() != 0
                && !below.cells().stream().skip(row.cells().size()).allMatch(Cell::isBlank);
    }

    public String overrunMessage(Row below) {
        return "This row has %s cells and the header %s. Put a value that contains the delimiter in quotes."
                .formatted(
                        below.cells().size(),
                        row.cells().stream().filter(cell -> !cell.isBlank()).count());
    }

    public String twoColumnsMessage(int firstIndex, int secondIndex, String field) {
        return "The columns %s and %s both give %s. Rename or delete one."
                .formatted(name(firstIndex), name(secondIndex), field);
    }

    public String name(int index) {
        return Cell.quote(row.cell(index).text());
    }
}
