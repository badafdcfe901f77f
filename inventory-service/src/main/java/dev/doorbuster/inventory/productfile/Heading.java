package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.Table.Row;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One cell of a header.
 *
 * @param key the text without case, spaces and punctuation, by which headings are compared
 */
record Heading(int index, String text, String key) {
    /** No table names a longer heading, and making a key of a very long text is slow. */
    private static final int LONGEST = 128;

    static List<Heading> of(Row header) {
        return IntStream.range(0, header.cells().size())
                .mapToObj(index -> {
                    String text = header.cell(index).text();
                    return new Heading(index, text, text.length() > LONGEST ? "" : ColumnNames.key(text));
                })
                .toList();
    }
}
