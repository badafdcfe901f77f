package dev.doorbuster.inventory.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an uploaded file as xlsx or CSV. Its first bytes decide which, because media types are often wrong. */
public final class TableFile {
    private static final int HEAD_BYTES = 1024;

    private TableFile() {}

    /** Reads what is below the header, while the file is open. */
    public interface Rows<T> {
        T below(Header header) throws IOException;
    }

    public static <T> T read(Path file, @Nullable String charset, @Nullable String sheet, Layout layout, Rows<T> rows)
            throws IOException {
        ReadingLimits limits = new ReadingLimits();
        String start;
        try (InputStream in = Files.newInputStream(file)) {
            start = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
        }
        if (start.startsWith("PK\3\4")) {
            return XlsxFile.read(file, sheet, layout, rows, limits);
        }
        String refusal = otherFormat(start);
        if (refusal != null) {
            throw ImportErrors.fatal(1, refusal);
        }
        if (sheet != null) {
            throw ImportErrors.fatal(1, "A sheet was named, but this is not an xlsx file.");
        }
        return rows.below(csvHeader(CsvTable.candidates(file, charset), layout, limits));
    }

    private static @Nullable String otherFormat(String start) {
        if (start.isEmpty()) {
            return "The file is empty.";
        }
        if (start.startsWith("\u00D0\u00CF\u0011\u00E0")) {
            return "This is an old .xls or .et workbook, or one with a password. Save it as xlsx or CSV, without one.";
        }
        if (start.matches("(?is)--\\S+\\s+content-.*")) {
            return "This is a form. Send the file itself as the body, as curl --data-binary @FILE does.";
        }
        if (start.matches(
                "(?is)(\u00EF\u00BB\u00BF)?\\s*(<(\\?xml|!doctype|html|table)|\\[?\\s*\\{\\s*\"|%PDF|\u001F\u008B).*")) {
            return "This is HTML, XML, JSON, PDF or gzip, whatever its name says. Save it as xlsx or CSV.";
        }
        return null;
    }

    /**
     * Picks the delimiter that gives the most known columns. A wrong delimiter can make quotes look misplaced, so an
     * error is reported only if every delimiter gives one.
     */
    private static Header csvHeader(List<Table> candidates, Layout layout, ReadingLimits limits) throws IOException {
        List<Header> headers = new ArrayList<>();
        List<ImportErrors.FileRefused> refusals = new ArrayList<>();
        for (Table table : candidates) {
            try {
                Header.find(table, layout, limits).ifPresent(headers::add);
            } catch (ImportErrors.FileRefused refusal) {
                refusals.add(refusal);
            }
        }
        if (refusals.size() == candidates.size()) {
            throw refusals.get(0);
        }
        if (headers.isEmpty() && layout.mappable()) {
            Header.guess(candidates, limits).ifPresent(headers::add);
        }
        return headers.stream()
                .max(Comparator.<Header>comparingInt(
                                header -> layout.knownColumns().applyAsInt(header.row()))
                        .thenComparingInt(header -> header.row().line()))
                .orElseThrow(() -> Header.missing(layout));
    }
}
