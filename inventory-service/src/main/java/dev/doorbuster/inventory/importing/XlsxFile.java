package dev.doorbuster.inventory.importing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of an xlsx file: the one that the request names, or else the one that has a header. */
final class XlsxFile {
    private static final int NAMED_SHEETS = 20;

    private XlsxFile() {}

    static <T> T read(Path file, @Nullable String wanted, Layout layout, TableFile.Rows<T> rows, ReadingLimits limits)
            throws IOException {
        XlsxArchive archive = XlsxArchive.check(file, limits);
        Path copy = Files.createTempFile("doorbuster-import-", null);
        try {
            archive.copyTo(copy);
            try (ReadableWorkbook workbook = open(copy, archive.hasStyles())) {
                return rows.below(onlyHeader(candidates(workbook, wanted), archive.needsCalculation(), layout, limits));
            }
        } finally {
            Files.delete(copy);
        }
    }

    private static ReadableWorkbook open(Path copy, boolean hasStyles) {
        try {
            return new ReadableWorkbook(copy.toFile(), new ReadingOptions(hasStyles, true));
        } catch (IOException | RuntimeException e) {
            throw XlsxTable.damaged(1);
        }
    }

    private static List<Sheet> candidates(ReadableWorkbook workbook, @Nullable String wanted) {
        List<Sheet> all = workbook.getSheets().toList();
        if (all.stream().anyMatch(sheet -> sheet.getName() == null)) {
            throw XlsxTable.damaged(1);
        }
        List<Sheet> sheets = all.stream()
                .filter(sheet -> wanted == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : wanted.equals(sheet.getName()))
                .toList();
        if (sheets.isEmpty() && wanted != null) {
            throw ImportErrors.fatal(1, "There is no sheet " + Cell.quote(wanted) + ", only " + names(all) + ".");
        }
        return sheets;
    }

    /** Only the first header is kept, since each can have a million characters. */
    private static Header onlyHeader(List<Sheet> sheets, boolean needsCalculation, Layout layout, ReadingLimits limits)
            throws IOException {
        Header first = null;
        List<Sheet> withHeader = new ArrayList<>();
        for (Sheet sheet : sheets) {
            limits.checkTime();
            Optional<Header> header = Header.find(new XlsxTable(sheet, needsCalculation), layout, limits);
            if (header.isPresent()) {
                withHeader.add(sheet);
                first = first == null ? header.get() : first;
            }
        }
        if (first == null) {
            List<Table> tables = sheets.stream()
                    .filter(sheet -> layout.mappable())
                    .<Table>map(sheet -> new XlsxTable(sheet, needsCalculation))
                    .toList();
            return Header.guess(tables, limits).orElseThrow(() -> Header.missing(layout));
        }
        if (withHeader.size() > 1) {
            throw ImportErrors.fatal(
                    first.row().line(),
                    "Several sheets list " + layout.lists() + ": " + names(withHeader)
                            + ". Name one with the option sheet, or delete the others.");
        }
        return first;
    }

    private static String names(List<Sheet> sheets) {
        return sheets.stream()
                .limit(NAMED_SHEETS)
                .map(sheet -> Cell.quote(sheet.getName()))
                .collect(Collectors.joining(", "));
    }
}
