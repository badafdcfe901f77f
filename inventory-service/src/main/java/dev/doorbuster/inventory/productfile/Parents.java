package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.importing.TextParser;
import dev.doorbuster.inventory.product.ProductBounds;
import dev.doorbuster.inventory.productfile.ShopSystem.Variants;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows from which variants inherit. They are collected in a pass of their own, since one can stand below its variants. */
final class Parents {
    /** What the heap needs for a listed variant beside its text, counted in characters. A row can list thousands. */
    private static final int VARIANT_OVERHEAD = 100;
    /** A parent lists each variant as {@code sku=CAP-S,size=S,color=Red}. */
    private static final Pattern LISTED_SKU = Pattern.compile("(?:^|,)sku=(.*?)(?=,[\\w-]+=|$)");

    /** @param error the first of its row's errors. Its variants are bad too, since they may lack its status */
    record Parent(
            int line,
            @Nullable String group,
            SharedValues values,
            List<String> warnings,
            @Nullable String error) {}

    private record Listed(Parent parent, String options) {}

    private final ProductHeader columns;
    private final NavigableMap<Integer, Parent> byLine = new TreeMap<>();
    private final Map<String, Parent> byName = new HashMap<>();
    private final Map<String, Listed> byVariant = new HashMap<>();
    /** For each SKU, the line that holds its default values, as opposed to those for one store view. */
    private final Map<String, Integer> defaultLines = new HashMap<>();

    private long characters;

    private Parents(ProductHeader columns) {
        this.columns = columns;
    }

    static Parents collect(ProductHeader columns) throws IOException {
        Parents parents = new Parents(columns);
        if (columns.system.variants != Variants.UNLINKED) {
            columns.header.readRows(row -> {
                long before = parents.characters;
                parents.add(new RowCells(columns, row));
                return parents.characters - before;
            });
        }
        return parents;
    }

    /** Returns how much of the limit on a file's text these rows have used. */
    long characters() {
        return characters;
    }

    Collection<Parent> all() {
        return byLine.values();
    }

    boolean isParentRow(RowCells cells) {
        return columns.system.isParentType(cells.cell(Column.TYPE).text()) || cells.has(Column.VARIANTS);
    }

    /** Tells whether the row only translates or overrides another row for one store view. */
    boolean isForStoreView(RowCells cells) {
        int line = cells.row.line();
        return cells.has(Column.STORE_VIEW)
                && (!cells.has(Column.SKU) || defaultLines.getOrDefault(sku(cells), line) != line);
    }

    @Nullable
    Parent of(RowCells cells) {
        return switch (columns.system.variants) {
            case UNLINKED -> null;
            case SHARE_A_GROUP -> byName.get(handle(cells));
            case FOLLOW_THEIR_PRODUCT -> {
                Map.Entry<Integer, Parent> above = byLine.floorEntry(cells.row.line());
                yield above == null ? null : above.getValue();
            }
            case HAVE_A_PARENT_ROW -> {
                Listed listed = byVariant.get(sku(cells));
                yield listed != null ? listed.parent() : byName.get(name(cells, Column.PARENT));
            }
        };
    }

    /** Returns the options that a parent lists for this row, such as {@code ,size=S,color=Red}, or an empty string. */
    String listedOptions(RowCells cells) {
        Listed listed = byVariant.isEmpty() ? null : byVariant.get(sku(cells));
        return listed == null ? "" : listed.options();
    }

    private void add(RowCells cells) {
        switch (columns.system.variants) {
            case SHARE_A_GROUP -> {
                String group = handle(cells);
                Parent first = byName.get(group);
                boolean better = first == null || (first.values().title() == null && cells.has(Column.TITLE));
                if (better && !group.isEmpty()) {
                    register(group, read(cells, cells.text(Column.GROUP, ProductBounds.GROUP)));
                }
            }
            case FOLLOW_THEIR_PRODUCT -> {
                if (cells.has(Column.TITLE)) {
                    read(cells, cells.text(cells.has(Column.GROUP) ? Column.GROUP : Column.TITLE, ProductBounds.GROUP));
                }
            }
            default -> addParentRow(cells);
        }
    }

    private void addParentRow(RowCells cells) {
        String sku = sku(cells);
        if (!columns.feeds(Column.STORE_VIEW).isEmpty()) {
            if (cells.has(Column.STORE_VIEW) && defaultLines.containsKey(sku)) {
                return;
            }
            defaultLines.put(sku, cells.row.line());
            characters += sku.length();
        }
        if (!isParentRow(cells)) {
            return;
        }
        // A variant names a parent that has no SKU as "id:44".
        String id = cells.has(Column.ID) ? "id:" + name(cells, Column.ID) : "";
        Parent parent = read(cells, cells.text(Column.GROUP, Cell.of(sku.isEmpty() ? id : sku), ProductBounds.GROUP));
        register(sku, parent);
        register(id, parent);
        for (Cell variant : cells.cells(Column.VARIANTS)) {
            Matcher listed = LISTED_SKU.matcher(variant.text());
            if (listed.find()) {
                byVariant.put(listed.group(1).strip(), new Listed(parent, listed.replaceFirst("")));
                characters += variant.text().length() + VARIANT_OVERHEAD;
            }
        }
    }

    private Parent read(RowCells cells, @Nullable String group) {
        Row row = cells.row;
        if (columns.isShifted(row)) {
            cells.errors.add(columns.header.overrunMessage(row));
        }
        SharedValues values = SharedValues.read(cells, true);
        String error = cells.errors.stream().findFirst().orElse(null);
        Parent parent = new Parent(row.line(), group, values, List.copyOf(cells.warnings), error);
        byLine.put(row.line(), parent);
        characters += values.characters() + length(group) + length(error);
        return parent;
    }

    private void register(String name, Parent parent) {
        Parent replaced = name.isEmpty() ? null : byName.put(name, parent);
        if (replaced != null) {
            byLine.remove(replaced.line());
        }
        characters += name.length();
    }

    /** Rows whose handles differ only in case, or in how an accent is encoded, belong together. */
    private static String handle(RowCells cells) {
        String handle = Cell.shorten(cells.cell(Column.GROUP).text(), ProductBounds.GROUP);
        return Normalizer.normalize(handle, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    private static String sku(RowCells cells) {
        return name(cells, Column.SKU);
    }

    private static String name(RowCells cells, Column column) {
        return Objects.requireNonNullElse(cells.value(column, TextParser::code), "");
    }

    private static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }
}
