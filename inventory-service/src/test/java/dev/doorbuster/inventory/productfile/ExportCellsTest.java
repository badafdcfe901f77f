package dev.doorbuster.inventory.productfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.Product;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCellsTest extends FileReadingTest {
    private static final List<String> PIECES = List.of(
            "Hat",
            " ",
            "\u00A0",
            "\t",
            "\r",
            "\n",
            "\0",
            "\uFFFD",
            "\uFEFF",
            "e\u0301",
            "'",
            "\"",
            ",",
            ";",
            ";'",
            "|",
            "=",
            "-",
            "\\",
            "[\"a\"]",
            "{\"a\":\"b\"}",
            "\"a\"",
            "#N/A",
            "Err:502",
            "1E+5",
            "3/10/2026",
            "007",
            "TRUE",
            "<b>",
            "&amp;",
            "帽👟");

    @Test
    void ordinaryValuesAreWrittenAsAMerchantWouldTypeThem() {
        Product product = product("007", "=Hat", "H 1", List.of("Hats", "Tea, coffee"), "Size", "42");

        assertThat(ExportCells.of(product, 7, 2, '.'))
                .containsExactly(
                        "'007",
                        "H 1",
                        "'=Hat",
                        "12.34",
                        "7",
                        "'=Hat",
                        "/x",
                        "Hats,Tea, coffee",
                        "'=Hat",
                        "Size=42 | Colour=Red",
                        "no",
                        "yes",
                        "bulky",
                        "2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USD | , | .
            KWD | ; | ,
            JPY | ; | ,
            """)
    void anyTextReadsBackUnchanged(String code, char delimiter, char decimalMark) throws IOException {
        currency = code;
        Random random = new Random(1);
        List<Product> products = new ArrayList<>();
        StringBuilder csv = new StringBuilder("\uFEFF");
        try (CSVPrinter printer =
                CSVFormat.RFC4180.builder().setDelimiter(delimiter).get().print(csv)) {
            printer.printRecord(ExportCells.headings());
            for (int number = 0; number < 3000; number++) {
                List<String> categories =
                        List.of(text(random), text(random) + number).subList(0, 1 + number % 2);
                Product product =
                        product("-" + number, text(random), text(random), categories, text(random), text(random));
                products.add(product);
                printer.printRecord(
                        ExportCells.of(product, 7, Currency.getInstance(code).getDefaultFractionDigits(), decimalMark));
            }
        }

        ProductFile file = read(csv.toString());

        assertThat(file.warnings()).isEmpty();
        assertThat(file.rows())
                .zipSatisfy(products, (row, product) -> assertThat(row.asNew()).isEqualTo(product));
    }

    @Test
    void badOptionsAreNamed() {
        refused("sku,group,options\nA,hat,Large", 2, "Size=42");
        refused("sku,group,options\nA,hat,Size=S | Size=M", 2, "twice");
        refused("sku,group,options\nA,hat,a=1|b=1|c=1|d=1|e=1|f=1|g=1", 2, "6 options");
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(1 + random.nextInt(4), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
        return text.toString();
    }

    private static Product product(
            String sku, String text, String merchantSku, List<String> categories, String option, String value) {
        Map<String, String> options = new LinkedHashMap<>(Map.of(option, value));
        options.put("Colour", "Red");
        return new Product(
                0,
                sku,
                text,
                1234,
                text,
                "/x",
                categories.get(0),
                false,
                true,
                merchantSku,
                "bulky",
                2,
                text,
                StoredLists.optionsJson(options),
                StoredLists.moreCategoriesJson(categories));
    }
}
