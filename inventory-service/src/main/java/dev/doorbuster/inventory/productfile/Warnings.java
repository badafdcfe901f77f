package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one warning of all rows that have the same one. It stands at the first of them. */
final class Warnings {
    private record Rows(int firstLine, int lastLine, int count) {
        Rows and(Rows next) {
            return next.lastLine == lastLine ? this : new Rows(firstLine, next.lastLine, count + 1);
        }
    }

    private final Map<String, Rows> byMessage = new LinkedHashMap<>();

    /** The message must not quote the row, or there would be one for each. */
    void add(int line, String message) {
        byMessage.merge(message, new Rows(line, line, 1), Rows::and);
    }

    List<LineMessage> list() {
        return byMessage.entrySet().stream()
                .map(warning -> {
                    Rows rows = warning.getValue();
                    String others = rows.count() == 1 ? "" : " This is the first of " + rows.count() + " such rows.";
                    return new LineMessage(rows.firstLine(), warning.getKey() + others);
                })
                .toList();
    }
}
