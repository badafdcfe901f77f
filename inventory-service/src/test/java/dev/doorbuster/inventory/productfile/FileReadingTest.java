package dev.doorbuster.inventory.productfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.inventory.importing.ImportErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Reads files as the route does, up to the comparison with the catalogue. */
abstract class FileReadingTest {
    private static final Map<String, ShopCurrency> CURRENCIES = new HashMap<>();

    @TempDir
    Path folder;

    String currency = "USD";
    String charset;
    String sheet;
    List<String> map = List.of();

    ProductFile read(byte[] bytes) {
        try {
            ShopCurrency shopCurrency =
                    CURRENCIES.computeIfAbsent(currency, code -> new ShopCurrency(Currency.getInstance(code)));
            ProductFile file =
                    ProductFile.read(Files.write(folder.resolve("upload"), bytes), charset, sheet, map, shopCurrency);
            file.errors().refuseIfAny();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ProductFile read(String csv) {
        return read(csv.getBytes(UTF_8));
    }

    List<ProductRow> rows(String csv) {
        return read(csv).rows();
    }

    /** Each as "line: message". */
    List<String> warnings(String csv) {
        return read(csv).warnings().stream()
                .map(warning -> warning.line() + ": " + warning.message())
                .toList();
    }

    /** Each as "line: message". */
    List<String> errors(byte[] bytes) {
        try {
            throw new AssertionError("Taken as " + read(bytes).rows());
        } catch (ImportErrors.FileRefused refusal) {
            return refusal.listed.stream()
                    .map(error -> error.line() + ": " + error.message())
                    .toList();
        }
    }

    void refused(String csv, int line, String cause) {
        refused(csv.getBytes(UTF_8), line, cause);
    }

    void refused(byte[] bytes, int line, String cause) {
        assertThat(errors(bytes))
                .singleElement()
                .asString()
                .startsWith(line + ": ")
                .contains(cause);
    }

    void tooLarge(byte[] bytes, String limit) {
        assertThatThrownBy(() -> read(bytes))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.problem().status()).isEqualTo(413))
                .hasMessageContaining(limit);
    }

    static List<List<Object>> values(List<ProductRow> rows) {
        return rows.stream()
                .map(row -> Arrays.<Object>asList(row.sku(), row.title(), row.price(), row.stock()))
                .toList();
    }
}
