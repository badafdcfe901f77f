package dev.doorbuster.inventory.importing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file says, before it is compared with the catalogue.
 *
 * @param rows the rows that have no error
 * @param readAs tells the merchant which charset, delimiter or sheet was used, and where the header is
 */
record ProductFile(
        List<ProductRow> rows,
        List<String> ignoredColumns,
        String readAs,
        List<ImportErrors.LineMessage> warnings,
        ImportErrors errors) {

    static ProductFile read(Path file, @Nullable String charset, @Nullable String sheet, ShopCurrency shopCurrency)
            throws IOException {
        return TableFile.read(file, charset, sheet, ProductHeader.LAYOUT, header -> below(header, shopCurrency));
    }

    /**
     * Reads the rows below a header. A price of {@code 1,234} can be read only when the file's other numbers have shown
     * its decimal mark. Such a file is read twice, which takes less memory than keeping its cells until the end.
     */
    private static ProductFile below(Header header, ShopCurrency shopCurrency) throws IOException {
        ProductHeader columns = ProductHeader.of(header);
        columns.check(shopCurrency);
        NumberParser numbers = new NumberParser(shopCurrency, header.table().delimiter());
        RowReader reader = new RowReader(columns, shopCurrency, numbers);
        reader.readAll();
        if (numbers.metAmbiguousNumber()) {
            numbers.startSecondPass();
            reader = new RowReader(columns, shopCurrency, numbers);
            reader.readAll();
        }
        return reader.result();
    }
}
