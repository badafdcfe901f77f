package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.shipping.ShippingProfile;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.importing.InvalidCell;
import dev.doorbuster.inventory.importing.Table.Row;
import dev.doorbuster.inventory.importing.TextParser;
import dev.doorbuster.inventory.product.ProductBounds;
import dev.doorbuster.inventory.productfile.Parents.Parent;
import dev.doorbuster.inventory.productfile.ShopSystem.Variants;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one pass over the rows below a header. It turns each into a {@link ProductRow}, skips it, or notes its errors. */
final class RowReader {
    private static final Pattern PROFILE_NAME = Pattern.compile(ShippingProfile.NAME_SYNTAX);
    private static final List<Column> OF_A_VARIANT =
            List.of(Column.SKU, Column.PRICE, Column.STOCK, Column.OPTION_VALUE);
    private static final List<Column> OF_A_PRODUCT = List.of(Column.TITLE, Column.ID, Column.ACTIVE);

    private final ProductHeader columns;
    private final ShopSystem system;
    private final Parents parents;
    private final RowNumbers numbers;
    private final ColumnReport report;
    private final ImportErrors errors = new ImportErrors();
    private final Warnings warnings = new Warnings();
    private final Map<String, Integer> firstLines = new HashMap<>();
    private final BitSet parentsWithVariants = new BitSet();
    private final List<ProductRow> rows = new ArrayList<>();
    private @Nullable LineMessage encodingWarning;

    RowReader(ProductHeader columns, Parents parents, RowNumbers numbers) {
        this.columns = columns;
        this.system = columns.system;
        this.parents = parents;
        this.numbers = numbers;
        this.report = new ColumnReport(columns);
    }

    void readAll() throws IOException {
        columns.header.readRows(parents.characters(), this::add);
        parents.all().stream()
                .filter(parent -> !parentsWithVariants.get(parent.line()))
                .forEach(parent ->
                        warnings.add(parent.line(), "The product is skipped, because the file has no variant of it."));
    }

    ProductFile result() {
        List<LineMessage> all = Stream.of(
                        report.warnings().stream(), Stream.ofNullable(encodingWarning), warnings.list().stream())
                .flatMap(part -> part)
                .toList();
        return new ProductFile(
                rows, system.name, report.columns(), report.ignored(), columns.header.readAs(), all, errors);
    }

    /** Returns the number of characters that it has kept. */
    private long add(Row row) {
        RowCells cells = new RowCells(columns, row);
        Parent parent = parents.of(cells);
        if (parent != null && parent.line() != row.line()) {
            errors.inherits(row.line(), parent.line());
        }
        if (columns.isShifted(row)) {
            errors.add(row.line(), columns.header.overrunMessage(row));
            return 0;
        }
        report.noteExamples(row);
        if (encodingWarning == null) {
            columns.header
                    .table()
                    .warningAbout(row)
                    .ifPresent(text -> encodingWarning = new LineMessage(row.line(), text));
        }
        if (!isProduct(cells, parent)) {
            return 0;
        }
        report.noteProduct(row);
        ProductRow product = read(cells, parent);
        cells.errors.forEach(error -> errors.add(row.line(), error));
        if (product == null || !cells.errors.isEmpty()) {
            return 0;
        }
        cells.warnings.forEach(warning -> warnings.add(row.line(), warning));
        rows.add(product);
        return product.characters() - (parent == null ? 0 : sharedCharacters(product, parent.values()));
    }

    private boolean isProduct(RowCells cells, @Nullable Parent parent) {
        int line = cells.row.line();
        if (parents.isForStoreView(cells)) {
            warnings.add(
                    line,
                    "The row is skipped, because it holds the values of one store view. The default ones are used.");
            return false;
        }
        if (system.isUnsoldType(cells.cell(Column.TYPE).text())) {
            warnings.add(line, "The row is skipped, because it is a grouped, bundle, gift card or external product.");
            return false;
        }
        if (parents.isParentRow(cells)) {
            return false;
        }
        // A row that only adds a picture to its product has nothing that a variant or a product would have.
        return !system.foreign
                || cells.has(Column.PARENT)
                || OF_A_VARIANT.stream().anyMatch(cells::has)
                || (parent == null && OF_A_PRODUCT.stream().anyMatch(cells::has));
    }

    private @Nullable ProductRow read(RowCells cells, @Nullable Parent parent) {
        if (!system.foreign && !cells.has(Column.SKU)) {
            cells.errors.add("sku is missing.");
            return null;
        }
        boolean hasParentRow = system.variants == Variants.HAVE_A_PARENT_ROW;
        boolean isVariant = !hasParentRow || parent != null || cells.has(Column.PARENT);
        SharedValues shared = shared(cells, parent);
        String group = group(cells, parent);
        Map<String, String> options = RowOptions.read(cells, shared, isVariant, parents.listedOptions(cells));
        RowSku sku = cells.has(Column.SKU)
                ? cells.value(Column.SKU, RowSku::read)
                : makeSku(cells, group == null ? shared.title() : group, options);
        if (sku == null || isRepeated(sku, cells)) {
            return null;
        }
        // Such a variant is called "Cap - S". Its options say that already.
        String title = hasParentRow && parent != null && !options.isEmpty()
                ? parent.values().title()
                : null;
        List<Feed> categoryFeeds = columns.feeds(Column.CATEGORIES);
        boolean mainCategoryOnly =
                categoryFeeds.size() == 1 && categoryFeeds.get(0).syntax().equals(CellSyntax.AS_IT_IS);
        List<String> categories = shared.categories();
        return new ProductRow(
                cells.row.line(),
                sku.sku(),
                sku.derived(),
                merchantSku(cells, sku),
                title == null ? shared.title() : title,
                numbers.price(cells),
                shared.description(),
                imageUrl(cells, shared, parent),
                mainCategoryOnly && !categories.isEmpty() ? categories.get(0) : null,
                mainCategoryOnly || categories.isEmpty() ? null : categories,
                group,
                options.isEmpty() ? null : options,
                shared.active(),
                cells.value(Column.SALE_ONLY, TextParser::flag),
                cells.value(Column.SHIPPING_PROFILE, RowReader::shippingProfile),
                numbers.perBuyerLimit(cells),
                numbers.stock(cells),
                numbers.stockDelta(cells));
    }

    private SharedValues shared(RowCells cells, @Nullable Parent parent) {
        if (parent == null) {
            if (cells.has(Column.PARENT)) {
                cells.warnings.add(
                        "The variant's product is not in the file, so its status, description and categories are not known.");
                return SharedValues.read(cells, true).withoutShowing();
            }
            if (Boolean.FALSE.equals(cells.value(Column.ACTIVE_ALONE, TextParser::flag))) {
                cells.warnings.add(
                        "The product is hidden, because it is not visible by itself and no row lists it as a variant.");
            }
            return SharedValues.read(cells, true);
        }
        boolean isItself = parent.line() == cells.row.line();
        parentsWithVariants.set(parent.line());
        cells.warnings.addAll(parent.warnings());
        if (parent.error() != null) {
            cells.errors.add(
                    (isItself ? "" : "Its product in line " + parent.line() + " has an error: ") + parent.error());
        }
        return isItself ? parent.values() : SharedValues.read(cells, false).inheriting(parent.values());
    }

    private @Nullable String group(RowCells cells, @Nullable Parent parent) {
        if (parent != null && (system.variants != Variants.HAVE_A_PARENT_ROW || !cells.has(Column.GROUP))) {
            return parent.group();
        }
        return cells.text(cells.has(Column.GROUP) ? Column.GROUP : Column.PARENT, ProductBounds.GROUP);
    }

    /** Shopify lists a product's further pictures beside its variants, so the one in a variant's row is not its own. */
    private @Nullable String imageUrl(RowCells cells, SharedValues shared, @Nullable Parent parent) {
        String own = SharedValues.imageUrl(cells, Column.VARIANT_IMAGE_URL);
        if (own == null && parent != null && system.variants == Variants.SHARE_A_GROUP && !cells.has(Column.TITLE)) {
            own = parent.values().imageUrl();
        }
        return own == null ? shared.imageUrl() : own;
    }

    private @Nullable RowSku makeSku(RowCells cells, @Nullable String product, Map<String, String> options) {
        String id = cells.value(Column.ID, TextParser::code);
        List<String> parts = new ArrayList<>();
        if (id != null) {
            parts.add(String.valueOf(system.name).toLowerCase(Locale.ROOT));
            parts.add(id);
        } else if (product != null) {
            parts.add(product);
            parts.addAll(options.values());
        } else {
            cells.errors.add("sku is missing.");
            return null;
        }
        cells.warnings.add("The row has no SKU, so one is made for it. The next import makes the same one.");
        return RowSku.madeFrom(parts);
    }

    private boolean isRepeated(RowSku sku, RowCells cells) {
        Integer first = firstLines.putIfAbsent(sku.sku(), cells.row.line());
        if (first != null) {
            cells.errors.clear();
            cells.errors.add("sku " + Cell.quote(sku.shown()) + " is a duplicate: line " + first + " has it too.");
            // In a report of bad rows, the first one keeps the repeat an error. But its stockDelta would count twice.
            if (columns.feeds(Column.STOCK_DELTA).isEmpty()) {
                errors.inherits(cells.row.line(), first);
            }
        }
        return first != null;
    }

    private static @Nullable String merchantSku(RowCells cells, RowSku sku) {
        String given = cells.value(
                Column.MERCHANT_SKU,
                cell -> TextParser.text(
                        cell.exact() ? cell : Cell.of(TextParser.articleNumber(cell)), ProductBounds.MERCHANT_SKU));
        if (given != null && sku.original() != null && !given.equals(sku.original())) {
            cells.errors.add("sku %s is no valid one, so it would become the merchantSku, but the row gives another."
                    .formatted(Cell.quote(sku.original())));
        }
        return given == null || given.isEmpty() ? sku.original() : given;
    }

    private static String shippingProfile(Cell cell) {
        String name = TextParser.code(cell);
        if (!PROFILE_NAME.matcher(name).matches()) {
            throw new InvalidCell(ShippingProfile.NAME_RULE);
        }
        return name;
    }

    /** The heap holds a parent's texts once, however many variants have them, and {@link Parents} has counted them. */
    private static long sharedCharacters(ProductRow row, SharedValues parent) {
        return sharedLength(row.title(), parent.title())
                + sharedLength(row.description(), parent.description())
                + sharedLength(row.imageUrl(), parent.imageUrl());
    }

    private static long sharedLength(@Nullable String own, @Nullable String inherited) {
        return own != null && Objects.equals(own, inherited) ? own.length() : 0;
    }
}
