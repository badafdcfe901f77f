package dev.doorbuster.inventory.importing;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Collects the errors in a file. It counts all of them, and keeps the 100 with the lowest line numbers. */
public final class ImportErrors {

    static final int LISTED = 100;

    /** An error or a warning about one line. */
    public record LineMessage(int line, String message) {}

    private final TreeSet<LineMessage> first =
            new TreeSet<>(Comparator.comparingInt(LineMessage::line).thenComparing(LineMessage::message));
    private int count;

    /** Returns an exception to throw for an error after which the file cannot be read any further. */
    public static FileRefused fatal(int line, String message) {
        return new FileRefused(List.of(new LineMessage(line, message)), 1);
    }

    public void add(int line, String message) {
        count++;
        first.add(new LineMessage(line, message));
        if (first.size() > LISTED) {
            first.pollLast();
        }
    }

    public int count() {
        return count;
    }

    public List<LineMessage> listed() {
        return List.copyOf(first);
    }

    public void refuseIfAny() {
        if (count > 0) {
            throw new FileRefused(listed(), count);
        }
    }

    /** Rolls back the import. The route then answers 400 with the listed errors. */
    public static final class FileRefused extends RuntimeException {
        final transient List<LineMessage> listed;
        final int count;

        private FileRefused(List<LineMessage> listed, int count) {
            super(summary(listed.get(0), count), null, false, false);
            this.listed = listed;
            this.count = count;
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
