package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.TextParser;
import dev.doorbuster.inventory.product.ProductBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a row that its variants can inherit.
 *
 * @param optionNames an option without a name has an empty string here
 */
record SharedValues(
        @Nullable String title,
        @Nullable String description,
        @Nullable String imageUrl,
        List<String> categories,
        @Nullable Boolean active,
        List<String> optionNames) {
    private static final Pattern IMAGE_URL = Pattern.compile(ProductBounds.IMAGE_URL_SYNTAX);
    /** What the heap needs for each item of a list beside its characters, counted in characters. */
    private static final int ITEM_OVERHEAD = 24;

    /** @param alone false for a variant, which shoppers find through its product */
    static SharedValues read(RowCells cells, boolean alone) {
        List<Cell> visibility = cells.cells(Column.ACTIVE);
        if (alone) {
            visibility.addAll(cells.cells(Column.ACTIVE_ALONE));
        }
        Boolean active = null;
        for (Cell cell : visibility) {
            active = hidingWins(active, cells.parse(Column.ACTIVE, cell, TextParser::flag));
        }
        return new SharedValues(
                cells.text(Column.TITLE, ProductBounds.TITLE),
                shortened(cells, Column.DESCRIPTION, cells.cell(Column.DESCRIPTION), ProductBounds.DESCRIPTION),
                imageUrl(cells, Column.IMAGE_URL),
                categories(cells),
                active,
                cells.cells(Column.OPTION_NAME).stream()
                        .map(name -> Objects.requireNonNullElse(
                                cells.text(Column.OPTION_NAME, name, ProductBounds.OPTION_NAME), ""))
                        .toList());
    }

    /** Fills in what this row lacks. A hidden product hides all its variants. */
    SharedValues inheriting(SharedValues product) {
        return new SharedValues(
                ownOr(title, product.title),
                ownOr(description, product.description),
                ownOr(imageUrl, product.imageUrl),
                categories.isEmpty() ? product.categories : categories,
                hidingWins(active, product.active),
                optionNames.stream().allMatch(String::isEmpty) ? product.optionNames : optionNames);
    }

    /** Keeps a "no" but drops a "yes", so that a product that is hidden already stays hidden. */
    SharedValues withoutShowing() {
        return Boolean.TRUE.equals(active)
                ? new SharedValues(title, description, imageUrl, categories, null, optionNames)
                : this;
    }

    int characters() {
        int texts = Stream.of(title, description, imageUrl)
                .mapToInt(text -> text == null ? 0 : text.length())
                .sum();
        return texts
                + Stream.concat(categories.stream(), optionNames.stream())
                        .mapToInt(item -> item.isEmpty() ? 2 : item.length() + ITEM_OVERHEAD)
                        .sum();
    }

    /** Other systems often export only the name of a picture's file, which no shopper's browser could fetch. */
    static @Nullable String imageUrl(RowCells cells, Column column) {
        Cell cell = cells.cell(column);
        if (cells.columns.system.foreign && !cell.isBlank() && cell.error() == null) {
            cell = Cell.of(cell.text().replace(" ", "%20"));
            if (cell.text().length() > ProductBounds.IMAGE_URL
                    || !IMAGE_URL.matcher(cell.text()).matches()) {
                cells.warnings.add(
                        "The picture is left out, because the file gives no URL for it. Upload it in the console.");
                return null;
            }
        }
        return cells.parse(column, cell, usable -> {
            String url = TextParser.text(usable, ProductBounds.IMAGE_URL);
            if (!IMAGE_URL.matcher(url).matches()) {
                throw new InvalidCell(ProductBounds.IMAGE_URL_RULE);
            }
            return url;
        });
    }

    private static List<String> categories(RowCells cells) {
        List<String> categories = new ArrayList<>();
        for (Cell cell : cells.cells(Column.CATEGORIES)) {
            String category = shortened(cells, Column.CATEGORIES, cell, ProductBounds.CATEGORY);
            if (category == null || categories.contains(category)) {
                continue;
            }
            if (categories.size() == ProductBounds.CATEGORIES) {
                String limit = "A product may have " + ProductBounds.CATEGORIES + " categories.";
                if (cells.columns.system.foreign) {
                    cells.warnings.add(limit + " The others are left out.");
                } else {
                    cells.errors.add(limit);
                }
                break;
            }
            categories.add(category);
        }
        return List.copyOf(categories);
    }

    private static @Nullable String shortened(RowCells cells, Column column, Cell cell, int most) {
        String text = cell.text();
        if (!cells.columns.system.foreign || text.length() <= most || cell.error() != null) {
            return cells.text(column, cell, most);
        }
        cells.warnings.add("A text for %s is cut to %s characters.".formatted(column.field, most));
        int end = Character.isLowSurrogate(text.charAt(most - 1)) ? most - 2 : most - 1;
        return cells.text(column, Cell.of(text.substring(0, end) + "…"), most);
    }

    private static @Nullable Boolean hidingWins(@Nullable Boolean one, @Nullable Boolean other) {
        return (one == null || Boolean.FALSE.equals(other)) ? other : one;
    }

    /** Of two equal texts it returns the product's, so that the heap holds only one. */
    private static @Nullable String ownOr(@Nullable String own, @Nullable String inherited) {
        return (own == null || own.equals(inherited)) ? inherited : own;
    }
}
