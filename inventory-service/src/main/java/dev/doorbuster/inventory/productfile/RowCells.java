package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.importing.TextParser;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the values of one row by field, and collects the errors and warnings that reading them brings up. */
final class RowCells {
    final ProductHeader columns;
    final Row row;
    final Set<String> errors = new LinkedHashSet<>();
    final Set<String> warnings = new LinkedHashSet<>();

    RowCells(ProductHeader columns, Row row) {
        this.columns = columns;
        this.row = row;
    }

    boolean has(Column column) {
        return columns.feeds(column).stream()
                .anyMatch(feed -> !row.cell(feed.index()).isBlank());
    }

    /** Returns the first value of a field, or a blank cell. */
    Cell cell(Column column) {
        for (Feed feed : columns.feeds(column)) {
            for (Cell value : values(feed)) {
                if (!value.isBlank()) {
                    return value;
                }
            }
        }
        return Cell.BLANK;
    }

    /** Returns all values of a field. Blank ones keep their place. */
    List<Cell> cells(Column column) {
        List<Cell> cells = new ArrayList<>();
        columns.feeds(column).forEach(feed -> cells.addAll(values(feed)));
        return cells;
    }

    <T> @Nullable T value(Column column, Function<Cell, T> parser) {
        return parse(column, cell(column), parser);
    }

    @Nullable
    String text(Column column, int mostCharacters) {
        return text(column, cell(column), mostCharacters);
    }

    @Nullable
    String text(Column column, Cell cell, int mostCharacters) {
        return parse(column, cell, usable -> TextParser.text(usable, mostCharacters));
    }

    /** Returns null for a blank cell, and for a bad one, whose error it notes. */
    <T> @Nullable T parse(Column column, Cell cell, Function<Cell, T> parser) {
        if (cell.isBlank()) {
            return null;
        }
        try {
            return parser.apply(cell.requireUsable());
        } catch (InvalidCell bad) {
            // Each category of a list is checked by itself.
            errors.add(bad.about(column == Column.CATEGORIES ? "category" : column.field, cell));
            return null;
        }
    }

    private List<Cell> values(Feed feed) {
        Cell cell = row.cell(feed.index());
        if (cell.isBlank() || cell.error() != null) {
            return List.of(cell);
        }
        try {
            return feed.syntax().read(cell);
        } catch (InvalidCell bad) {
            return List.of(Cell.withError(cell.text(), String.valueOf(bad.getMessage())));
        }
    }
}
