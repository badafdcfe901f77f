package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.FileColumn;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.TableFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file says, before it is compared with the catalogue.
 *
 * @param rows the rows that have no error
 * @param system the name of the shop system that wrote the file, if it is a known one
 * @param readAs tells the merchant which charset, delimiter or sheet was used, and where the header is
 * @param warnings those about columns come first
 */
public record ProductFile(
        List<ProductRow> rows,
        @Nullable String system,
        List<FileColumn> columns,
        List<String> ignoredColumns,
        String readAs,
        List<ImportErrors.LineMessage> warnings,
        ImportErrors errors) {

    /** Reads a file. {@code map} has the values of the request's parameter of that name. */
    public static ProductFile read(
            Path file, @Nullable String charset, @Nullable String sheet, List<String> map, ShopCurrency shopCurrency)
            throws IOException {
        List<ColumnChoice> choices = map.stream().map(ColumnChoice::parse).toList();
        return withHeader(file, charset, sheet, header -> {
            ProductHeader columns = new ProductHeader(header, shopCurrency);
            try {
                columns.choose(choices);
                columns.check(shopCurrency);
                return below(columns, shopCurrency);
            } catch (ImportErrors.FileRefused refusal) {
                // With the columns in the answer, the merchant can choose their fields and try again.
                ColumnReport report = new ColumnReport(columns);
                header.sample(report::noteExamples);
                throw refusal.with(columns.system.name, report.columns());
            }
        });
    }

    /** Opens a file at its header. The header does not depend on {@code map}, so a column keeps its number. */
    public static <T> T withHeader(Path file, @Nullable String charset, @Nullable String sheet, TableFile.Rows<T> rows)
            throws IOException {
        return TableFile.read(file, charset, sheet, ProductHeader.LAYOUT, rows);
    }

    /**
     * Reads the rows below a header. A price of {@code 1,234} can be read only when the file's other numbers have shown
     * its decimal mark. Such a file is read again, which takes less memory than keeping its cells until the end.
     */
    private static ProductFile below(ProductHeader columns, ShopCurrency shopCurrency) throws IOException {
        Parents parents = Parents.collect(columns);
        NumberParser parser = new NumberParser(
                shopCurrency, columns.header.table().delimiter(), columns.system.equals(ShopSystems.DOORBUSTER));
        RowNumbers numbers = new RowNumbers(parser, shopCurrency);
        RowReader reader = new RowReader(columns, parents, numbers);
        reader.readAll();
        if (parser.metAmbiguousNumber()) {
            parser.startSecondPass();
            reader = new RowReader(columns, parents, numbers);
            reader.readAll();
        }
        return reader.result();
    }
}
