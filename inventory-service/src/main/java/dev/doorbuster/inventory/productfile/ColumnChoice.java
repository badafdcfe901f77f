package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.ImportErrors;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One value of the parameter {@code map}, such as {@code price:Retail} or {@code sku:#3}.
 *
 * @param column null for {@code ignore}
 * @param place a heading, or # and the column's number
 */
record ColumnChoice(@Nullable Column column, String place) {
    private static final String IGNORE = "ignore";

    static ColumnChoice parse(String written) {
        String[] parts = written.split(":", 2);
        if (parts.length < 2 || parts[1].isBlank()) {
            throw Problem.invalid("map must be FIELD:HEADING or FIELD:#NUMBER, but is " + Cell.quote(written))
                    .raise();
        }
        String field = parts[0].equals("category") ? Column.CATEGORIES.field : parts[0];
        Column column = Column.CHOICES.stream()
                .filter(choice -> choice.field.equals(field))
                .findFirst()
                .orElse(null);
        if (column == null && !field.equals(IGNORE)) {
            String fields = Column.CHOICES.stream().map(choice -> choice.field).collect(Collectors.joining(", "));
            throw Problem.invalid("map names the field %s, but takes only %s and %s"
                            .formatted(Cell.quote(field), fields, IGNORE))
                    .raise();
        }
        return new ColumnChoice(column, parts[1].strip());
    }

    /** Finds the chosen column. A heading as it is spelt comes before one that differs in case or punctuation. */
    Heading in(List<Heading> header, int line) {
        List<Heading> found = header.stream()
                .filter(heading -> place.equals("#" + (heading.index() + 1)) || place.equals(heading.text()))
                .toList();
        String key = ColumnNames.key(place);
        if (found.isEmpty() && !key.isEmpty() && !place.startsWith("#")) {
            found = header.stream().filter(heading -> key.equals(heading.key())).toList();
        }
        if (found.size() != 1) {
            throw ImportErrors.fatal(
                    line,
                    "map names the column %s, but the header has %s."
                            .formatted(
                                    Cell.quote(place),
                                    found.isEmpty() ? "none such" : "several. Give its number, as in sku:#3"));
        }
        return found.get(0);
    }
}
