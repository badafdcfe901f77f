package dev.doorbuster.common.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.Page;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** Sends all pages of a list as one CSV file, with one page in memory at a time. An instance sends two files at once. */
public final class CsvDownloads {
    private static final MediaType CSV = new MediaType("text", "csv", UTF_8);
    private static final int AT_ONCE = 2;

    private final Semaphore running = new Semaphore(AT_ONCE);

    public interface Pages<T> {
        /** The cursor of the first page is null. */
        Page<T> at(@Nullable String cursor);
    }

    public interface Rows<T> {
        /** Returns finished cells, whose texts have passed {@link SpreadsheetText#guarded}. */
        List<List<String>> of(T item, char decimalMark);
    }

    /** Returns true if the request's Accept header ranks CSV above JSON. */
    public static boolean isPreferred(HttpServletRequest request) {
        try {
            return MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT)).stream()
                    .filter(type -> type.getQualityValue() > 0
                            && (type.equalsTypeAndSubtype(CSV)
                                    || type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON)))
                    .max(Comparator.comparingDouble(MediaType::getQualityValue))
                    .filter(CSV::equalsTypeAndSubtype)
                    .isPresent();
        } catch (InvalidMediaTypeException e) {
            return false;
        }
    }

    /** The request's {@code separator} chooses between commas, and semicolons with decimal commas. */
    public <T> void send(
            HttpServletRequest request,
            HttpServletResponse response,
            String name,
            List<String> headings,
            Pages<T> pages,
            Rows<T> rows)
            throws IOException {
        boolean semicolons = wantsSemicolons(request);
        if (!running.tryAcquire()) {
            throw Problem.overloaded(AT_ONCE + " exports are under way already.")
                    .raise();
        }
        try {
            // We read the first page before writing anything, so that its failure gets an ordinary error answer.
            Page<T> page = pages.at(null);
            CSVPrinter csv = start(response, name, semicolons ? ';' : ',');
            csv.printRecord(headings);
            while (true) {
                for (T item : page.items()) {
                    csv.printRecords(rows.of(item, semicolons ? ',' : '.'));
                }
                csv.flush();
                if (page.nextCursor() == null) {
                    return;
                }
                page = pages.at(page.nextCursor());
            }
        } finally {
            running.release();
        }
    }

    /** Starts an answer that a browser saves as a file. The caller flushes the printer when it has written all rows. */
    public static CSVPrinter start(HttpServletResponse response, String name, char delimiter) throws IOException {
        response.setContentType(CSV.toString());
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".csv\"");
        Writer out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8), 1 << 16);
        // Without the byte order mark, Excel reads the system's old code page.
        out.write('\uFEFF');
        return CSVFormat.EXCEL.builder().setDelimiter(delimiter).get().print(out);
    }

    private static boolean wantsSemicolons(HttpServletRequest request) {
        String separator = Objects.requireNonNullElse(request.getParameter("separator"), "comma");
        if (!separator.matches("comma|semicolon")) {
            throw Problem.invalid("separator must be comma or semicolon").raise();
        }
        return separator.equals("semicolon");
    }
}
