package dev.doorbuster.inventory.importing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.problem.ProblemException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Sheet;

/** One worksheet of an xlsx file. */
final class XlsxTable implements Table {
    /** An xlsx file escapes the characters that XML cannot hold. For example, a carriage return is {@code _x000D_}. */
    private static final Pattern ESCAPE = Pattern.compile("_x(00[0-9A-Fa-f]{2})_");
    /** No number in a spreadsheet has this many digits. */
    private static final int MOST_DIGITS = 400;

    private static final int CACHED_FORMATS = 1000;

    private final Sheet sheet;
    private final boolean needsCalculation;
    private final Cache<Integer, CellFormat> formats = Caffeine.newBuilder()
            .maximumSize(CACHED_FORMATS)
            .executor(Runnable::run)
            .build();

    XlsxTable(Sheet sheet, boolean needsCalculation) {
        this.sheet = sheet;
        this.needsCalculation = needsCalculation;
    }

    /** The library throws many kinds of exception for a damaged file. The merchant gets this message for all of them. */
    static ImportErrors.FileRefused damaged(int line) {
        return ImportErrors.fatal(
                line,
                "The xlsx file is damaged, or in the Strict format. Open it and save it again as an Excel workbook or CSV.");
    }

    @Override
    public String description() {
        return "the sheet " + Cell.quote(sheet.getName());
    }

    @Override
    public char delimiter() {
        return 0;
    }

    @Override
    public void read(Predicate<Row> reader) {
        int line = 0;
        try (var stream = sheet.openStream()) {
            for (var rows = stream.iterator(); rows.hasNext(); ) {
                var row = rows.next();
                // A row need not state its number.
                line = Math.max(line + 1, row.getRowNum());
                if (!reader.test(convert(line, row))) {
                    return;
                }
            }
        } catch (ImportErrors.FileRefused | ProblemException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged(line + 1);
        }
    }

    /** Many cells of a short row can refer to one long shared string, so the row's text is counted as it grows. */
    private Row convert(int line, org.dhatim.fastexcel.reader.Row row) {
        List<Cell> cells = new ArrayList<>(row.getCellCount());
        int characters = 0;
        for (var stored : row) {
            Cell cell = stored == null ? Cell.BLANK : convert(stored);
            cells.add(cell);
            // The stored text counts too, because it takes time to trim a long run of spaces.
            characters += stored == null
                    ? 0
                    : Math.max(cell.text().length(), stored.getText().length());
            if (characters > ReadingLimits.ROW_CHARACTERS) {
                throw ImportErrors.fatal(line, "This row has over a million characters.");
            }
        }
        return new Row(line, cells);
    }

    private Cell convert(org.dhatim.fastexcel.reader.Cell cell) {
        Object value = cell.getValue();
        if (cell.getFormula() != null && !isCalculated(cell)) {
            return Cell.withError(
                    "=" + cell.getFormula(), "was never calculated; open the file in a spreadsheet and save it again");
        }
        if (cell.getType() == CellType.ERROR) {
            return Cell.withError(value == null ? "#" : cell.getText(), "is a formula's error; correct the formula");
        }
        if (value instanceof BigDecimal number) {
            if (Math.abs((long) number.scale()) > MOST_DIGITS || number.precision() > MOST_DIGITS) {
                return Cell.withError(number.toString(), "is out of range");
            }
            CellFormat format = formats.get(
                    Objects.requireNonNullElse(cell.getDataFormatId(), 0),
                    id -> CellFormat.of(id, cell.getDataFormatString()));
            return Cell.of(number, format);
        }
        String text = value instanceof Boolean flag ? (flag ? "TRUE" : "FALSE") : cell.getText();
        return Cell.of(text.contains("_x00") ? ESCAPE.matcher(text).replaceAll(XlsxTable::unescape) : text);
    }

    /** A program that cannot calculate formulas stores either no result or 0. */
    private boolean isCalculated(org.dhatim.fastexcel.reader.Cell cell) {
        String result = cell.getRawValue();
        return result != null && !(needsCalculation && (result.isEmpty() || result.equals("0")));
    }

    private static String unescape(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }
}
