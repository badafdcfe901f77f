package dev.doorbuster.inventory.importing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Collects the errors in a file. It counts all of them, and lists the 100 with the lowest line numbers. For the report
 * of errors, it also keeps a reason for each bad row.
 */
public final class ImportErrors {

    public static final int LISTED = 100;
    /** A row's further errors are left out of its reason beyond this length, so that all reasons fit the heap. */
    private static final int REASON_CHARACTERS = 250;

    private static final String AND_MORE = " …";

    /** An error or a warning about one line. */
    public record LineMessage(int line, String message) {}

    private final TreeSet<LineMessage> first =
            new TreeSet<>(Comparator.comparingInt(LineMessage::line).thenComparing(LineMessage::message));
    private final Map<Integer, String> reasonsByLine = new HashMap<>();
    private final Map<Integer, int[]> sourcesByLine = new HashMap<>();
    private int count;

    public ImportErrors copy() {
        ImportErrors copy = new ImportErrors();
        copy.first.addAll(first);
        copy.reasonsByLine.putAll(reasonsByLine);
        copy.sourcesByLine.putAll(sourcesByLine);
        copy.count = count;
        return copy;
    }

    /** Returns an exception to throw for an error after which the file cannot be read any further. */
    public static FileRefused fatal(int line, String message) {
        return new FileRefused(List.of(new LineMessage(line, message)), 1, null, List.of());
    }

    public void add(int line, String message) {
        count++;
        reasonsByLine.merge(line, message, ImportErrors::joined);
        first.add(new LineMessage(line, message));
        if (first.size() > LISTED) {
            first.pollLast();
        }
    }

    private static String joined(String reason, String message) {
        if (reason.endsWith(AND_MORE)) {
            return reason;
        }
        return reason + (reason.length() + message.length() < REASON_CHARACTERS ? " " + message : AND_MORE);
    }

    /** Notes that a row takes values from another, as a variant takes its title from its product's first row. */
    public void inherits(int line, int fromLine) {
        int[] known = sourcesByLine.getOrDefault(line, new int[0]);
        if (Arrays.stream(known).noneMatch(source -> source == fromLine)) {
            int[] sources = Arrays.copyOf(known, known.length + 1);
            sources[known.length] = fromLine;
            sourcesByLine.put(line, sources);
        }
    }

    /** Returns the lines of the bad rows, and of the rows that they take values from. */
    public BitSet linesToReport() {
        BitSet lines = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(reasonsByLine.keySet());
        while (!open.isEmpty()) {
            int line = open.pop();
            if (!lines.get(line)) {
                lines.set(line);
                Arrays.stream(sourcesByLine.getOrDefault(line, new int[0])).forEach(open::push);
            }
        }
        return lines;
    }

    /** Returns null for a row without errors. */
    public @Nullable String reason(int line) {
        return reasonsByLine.get(line);
    }

    public boolean isBad(int line) {
        return reasonsByLine.containsKey(line);
    }

    public int badRows() {
        return reasonsByLine.size();
    }

    public int count() {
        return count;
    }

    public List<LineMessage> listed() {
        return List.copyOf(first);
    }

    public void refuseIfAny() {
        if (count > 0) {
            throw new FileRefused(listed(), count, null, List.of());
        }
    }

    /** Rolls back the import. The route then answers 400 with the listed errors. */
    public static final class FileRefused extends RuntimeException {
        public final transient List<LineMessage> listed;
        final int count;
        final @Nullable String system;
        public final transient List<FileColumn> columns;

        private FileRefused(List<LineMessage> listed, int count, @Nullable String system, List<FileColumn> columns) {
            super(summary(listed.get(0), count), null, false, false);
            this.listed = listed;
            this.count = count;
            this.system = system;
            this.columns = columns;
        }

        /** Adds how the file's columns were read, so that the merchant can correct that. */
        public FileRefused with(@Nullable String system, List<FileColumn> columns) {
            return new FileRefused(listed, count, system, columns);
        }

        private static String summary(LineMessage first, int count) {
            return "Nothing was imported. %s line %s: %s"
                    .formatted(
                            count == 1 ? "At" : "The first of " + count + " errors is at",
                            first.line(),
                            first.message());
        }
    }
}
