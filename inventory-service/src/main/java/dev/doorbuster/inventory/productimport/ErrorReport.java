package dev.doorbuster.inventory.productimport;

import dev.doorbuster.common.export.CsvDownloads;
import dev.doorbuster.common.export.SpreadsheetText;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.Header;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.Table.Row;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVPrinter;

/**
 * Writes a file's bad rows as a CSV file that the merchant can correct and import. The line and the reason follow the
 * file's own columns, so that a mapping by column number still fits.
 */
final class ErrorReport {
    private static final String LINE_HEADING = "Import line";
    private static final String NEEDED_BY_OTHERS =
            "None. Keep this row, because a bad row takes values from it or repeats its SKU.";
    /** A spreadsheet keeps such a count or price as it is, so it needs no apostrophe. */
    private static final Pattern PLAIN_NUMBER = Pattern.compile("(0|[1-9]\\d{0,9})([.,]\\d{2})?");

    private final Header header;
    private final ImportErrors errors;
    /** If the file is itself a report, its old lines and reasons are left out. */
    private final BitSet oldColumns = new BitSet();

    ErrorReport(Header header, ImportErrors errors) {
        this.header = header;
        this.errors = errors;
        List<Cell> headings = header.row().cells();
        for (int index = 0; index < headings.size(); index++) {
            oldColumns.set(
                    index,
                    List.of(LINE_HEADING, Header.REASON_HEADING)
                            .contains(headings.get(index).text()));
        }
    }

    void send(HttpServletResponse response) throws IOException {
        // Semicolons are kept, because they tell a spreadsheet and the next import that commas mark decimals.
        CSVPrinter csv = CsvDownloads.start(response, "bad-rows", header.table().delimiter() == ';' ? ';' : ',');
        csv.printRecord(cells(header.row(), LINE_HEADING, Header.REASON_HEADING));
        BitSet reported = errors.linesToReport();
        try {
            header.readRows(row -> reported.get(row.line()) ? print(row, csv) : 0);
        } catch (UncheckedIOException clientHasLeft) {
            throw clientHasLeft.getCause();
        }
        csv.flush();
    }

    /** Returns the row's characters, which the limit for a file's texts then bounds. */
    private long print(Row row, CSVPrinter csv) {
        String reason = Objects.requireNonNullElse(errors.reason(row.line()), NEEDED_BY_OTHERS);
        try {
            csv.printRecord(cells(row, String.valueOf(row.line()), SpreadsheetText.guarded(reason)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return row.cells().stream().mapToLong(cell -> cell.text().length()).sum();
    }

    /** Cells beyond the header's end come after the reason, so that such a row stays an error until it is corrected. */
    private List<String> cells(Row row, String line, String reason) {
        int width = header.row().cells().size();
        List<String> cells = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            if (!oldColumns.get(index)) {
                cells.add(guarded(row.cell(index)));
            }
        }
        cells.add(line);
        cells.add(reason);
        row.cells().stream().skip(width).map(ErrorReport::guarded).forEach(cells::add);
        return cells;
    }

    private static String guarded(Cell cell) {
        String text = shown(cell);
        return PLAIN_NUMBER.matcher(text).matches() ? text : SpreadsheetText.guarded(text);
    }

    /** A worksheet stores a date as a number such as 45000. Without the remark, that would import as a price. */
    private static String shown(Cell cell) {
        if (cell.format().shownAs() != null) {
            return cell.text() + " (shown as " + cell.format().shownAs() + ")";
        }
        return cell.number() != null
                        && cell.number().scale() <= 0
                        && cell.number().signum() >= 0
                ? cell.format().currency() + cell.format().show(cell.text())
                : cell.format().currency() + cell.text();
    }
}
