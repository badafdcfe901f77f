package dev.doorbuster.inventory.importing;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file, split at one delimiter.
 *
 * @param declared the charset that the request names, if any
 * @param charset the charset in which Tika reads the file
 */
record CsvTable(Path file, @Nullable String declared, Charset charset, char delimiter) implements Table {
    private static final int DELIMITER_LINE_CHARACTERS = 1024;
    private static final Pattern DELIMITER_LINE = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t ]*[\r\n]");
    private static final Pattern NON_ASCII_WORDS = Pattern.compile("\\w{0,12}\\P{ASCII}.*");
    /** A decoder puts this character in place of bytes that are not valid in its charset. */
    private static final char REPLACEMENT = '\uFFFD';

    /** Returns one table for each delimiter that the file may have. A first line such as {@code sep=;} leaves only one. */
    static List<Table> candidates(Path file, @Nullable String declared) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                AutoDetectReader text = decode(bytes, declared)) {
            char[] start = new char[DELIMITER_LINE_CHARACTERS];
            Matcher line = DELIMITER_LINE.matcher(new String(start, 0, Math.max(0, text.read(start))));
            return (line.lookingAt() ? line.group(1) : ",;\t|")
                    .chars()
                    .<Table>mapToObj(delimiter -> new CsvTable(file, declared, text.getCharset(), (char) delimiter))
                    .toList();
        }
    }

    /** Tika goes by a byte order mark, then by the declared charset, and otherwise guesses from the first 16 KiB. */
    private static AutoDetectReader decode(InputStream bytes, @Nullable String declared) throws IOException {
        Metadata metadata = new Metadata();
        metadata.set(HttpHeaders.CONTENT_ENCODING, declared);
        if (declared != null && MetadataCharsetDetector.charsetFromContentEncoding(metadata) == null) {
            throw ImportErrors.fatal(
                    1, "The charset " + Cell.quote(declared) + " is not known. Try utf-8, gb18030 or windows-1252.");
        }
        try {
            return new AutoDetectReader(bytes, metadata);
        } catch (TikaException e) {
            throw new IOException(e);
        }
    }

    /** A guessed charset can be wrong, so the answer shows the first text that depends on it. */
    @Override
    public Optional<String> warningAbout(Row row) {
        if (declared != null || charset.name().startsWith("UTF")) {
            return Optional.empty();
        }
        return row.cells().stream()
                .filter(cell -> cell.text().chars().anyMatch(c -> c > 0x7F))
                .map(cell -> NON_ASCII_WORDS.matcher(cell.text()))
                .filter(Matcher::find)
                .findFirst()
                .map(words -> "The encoding was guessed to be %s, which gives %s. If that is wrong, give the charset."
                        .formatted(charset.name(), Cell.quote(words.group())));
    }

    @Override
    public String description() {
        return "CSV in %s, separated by %s"
                .formatted(charset.name(), delimiter == '\t' ? "tabs" : "\"" + delimiter + "\"");
    }

    @Override
    public void read(Predicate<Row> reader) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        int line = 1;
        try (InputStream bytes = Files.newInputStream(file);
                RowLengthLimit text = new RowLengthLimit(decode(bytes, declared));
                CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                ReadingLimits.checkColumns(line, record.size());
                List<Cell> cells = new ArrayList<>(record.size());
                for (String value : record.values()) {
                    cells.add(cell(value));
                }
                if (!reader.test(new Row(line, cells))) {
                    return;
                }
                line = (int) parser.getCurrentLineNumber() + 1;
                text.charactersInRow = 0;
            }
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw e;
            }
            throw ImportErrors.fatal(
                    line,
                    "A quote in this row is not closed, text follows a closing quote, or the row has over a million"
                            + " characters. A quote inside a quoted cell must be doubled: \"24\"\" screen\".");
        }
    }

    private Cell cell(String value) {
        return value.indexOf(REPLACEMENT) < 0
                ? Cell.of(value)
                : Cell.withError(
                        value, "is not valid " + charset.name() + "; type it again, or give the file's charset");
    }

    /** Without this limit, a quote that is never closed would make the parser read the whole file into one cell. */
    private static final class RowLengthLimit extends FilterReader {
        int charactersInRow;

        RowLengthLimit(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (charactersInRow > ReadingLimits.ROW_CHARACTERS) {
                throw new CSVException("The row is too long");
            }
            int read = super.read(buffer, offset, length);
            charactersInRow += read;
            return read;
        }
    }
}
