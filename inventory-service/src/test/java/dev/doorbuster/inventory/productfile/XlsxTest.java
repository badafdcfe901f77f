package dev.doorbuster.inventory.productfile;

import static dev.doorbuster.inventory.importing.Workbook.number;
import static dev.doorbuster.inventory.importing.Workbook.row;
import static dev.doorbuster.inventory.importing.Workbook.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.inventory.importing.Workbook;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxTest extends FileReadingTest {
    private static final String HEADER = row(1, text("sku"), text("price"));

    @Test
    void cellsOfEveryKindAreRead() {
        byte[] file = new Workbook()
                .sharedStrings(
                        "<si><t>SKU</t></si><si><r><t>Mug_x000D_\n</t></r><r><t>blue</t></r><rPh><t>x</t></rPh></si>")
                .sheet(
                        "Products",
                        "visible",
                        row(1, text("Spring prices")),
                        row(
                                3,
                                "<c r=\"B3\" t=\"s\"><v>0</v></c>",
                                text("title"),
                                text("price"),
                                text("stock"),
                                text("active")),
                        row(
                                4,
                                "<c/>",
                                text("007"),
                                "<c t=\"s\"><v>1</v></c>",
                                number("19.989999999999998"),
                                number("0"),
                                "<c t=\"b\"><v>0</v></c>"),
                        row(
                                9,
                                "<c/>",
                                number("4.006381333931E12"),
                                "<c t=\"str\"><f>A1</f><v>TV</v></c>",
                                "<c><f>100.1-100</f><v>9.9999999999994316E-2</v></c>"),
                        row(
                                10,
                                "<c/>",
                                text("C"),
                                "<c t=\"str\"><f>\"\"</f><v></v></c>",
                                text("$1,299.50"),
                                "<c r=\"F10\"><v>1</v></c>"))
                .bytes();

        assertThat(read(file).rows())
                .extracting(
                        ProductRow::line,
                        ProductRow::sku,
                        ProductRow::title,
                        ProductRow::price,
                        ProductRow::stock,
                        ProductRow::active)
                .containsExactly(
                        tuple(4, "007", "Mug\nblue", 1999L, 0L, false),
                        tuple(9, "4006381333931", "TV", 10L, null, null),
                        tuple(10, "C", null, 129950L, null, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00000            | 123     | 00123
            000              | 12345   | 12345
            "A-"0000         | 7       | A-0007
            000\\-000        | 1234    | 001-234
            0_);[Red]\\(0\\) | 123     | 123
            '#,##0.00'       | 1234    | 1234
            0.00E+00         | 1.23E11 | 123000000000
            General          | 12      | 12
            @                | 12      | 12
            """)
    void aNumericSkuIsReadWithTheZerosThatItIsShownWith(String format, String stored, String sku) {
        assertThat(read(oneRow(format, formatted(stored), number("1")))
                        .rows()
                        .get(0)
                        .sku())
                .isEqualTo(sku);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"$\"#,##0.00",
                "[$$-409]#,##0.00;[Red]-0",
                "#,##0.00\\ [$USD]",
                "0.00 USD",
                "_-* #,##0.00\\ _€_-"
            })
    void aPriceMayBeShownInTheShopsCurrency(String format) {
        assertThat(read(oneRow(format, text("A"), formatted("1234.5")))
                        .rows()
                        .get(0)
                        .price())
                .isEqualTo(123450);
    }

    @Test
    void whatTheSpreadsheetHasMangledIsRefused() {
        refused(oneRow("d\\-mmm", formatted("46091"), number("1")), 2, "date");
        refused(oneRow("dd/mm/yy", text("A"), formatted("46091")), 2, "date");
        refused(oneRow("0%", text("A"), formatted("0.15")), 2, "percentage");
        refused(oneRow("0", formatted("1.2345678901234501E17"), number("1")), 2, "lost digits");
        refused(oneRow("#,##0.00\\ [$€-407]", text("A"), formatted("5")), 2, "USD");
        refused(oneRow("0.00", text("A"), formatted("23.7881")), 2, "round it");
    }

    @Test
    void aFormulaWithoutAResultIsNotTakenForBlankOrZero() {
        refused(oneRow("0", text("A"), "<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>"), 2, "formula's error");
        refused(oneRow("0", text("A"), "<c><f>2*3</f></c>"), 2, "never calculated");
        Workbook blank = new Workbook().sheet("S", "visible", HEADER, row(2, text("A"), "<c><f>2*3</f><v/></c>"));
        refused(blank.uncalculated().bytes(), 2, "never calculated");
        Workbook zero = new Workbook().sheet("S", "visible", HEADER, row(2, text("A"), "<c><f>B9</f><v>0</v></c>"));
        assertThat(read(zero.bytes()).rows().get(0).price()).isZero();
        refused(zero.uncalculated().bytes(), 2, "never calculated");
    }

    @Test
    void theOneVisibleSheetWithProductsIsTakenAndOfSeveralOneMustBeNamed() {
        Workbook workbook = new Workbook()
                .sheet("Notes", "visible", row(1, text("Read me")))
                .sheet("Old", "hidden", HEADER, row(2, text("OLD"), number("1")))
                .sheet("Shoes", "visible", HEADER, row(2, text("SHOE"), number("1")));
        assertThat(read(workbook.bytes()).readAs()).contains("Shoes");

        workbook.sheet("Bags", "visible", HEADER, row(2, text("BAG"), number("1")));
        refused(workbook.bytes(), 1, "\"Shoes\", \"Bags\"");

        sheet = "Bags";
        assertThat(read(workbook.bytes()).rows()).extracting(ProductRow::sku).containsExactly("BAG");
        sheet = "Hats";
        refused(workbook.bytes(), 1, "no sheet \"Hats\"");
    }

    @Test
    void otherFormatsAndDamageAreNamed() {
        byte[] good = oneRow("0", text("A"), number("1"));

        refused(HexFormat.of().parseHex("d0cf11e0a1b11ae10000"), 1, "old .xls");
        refused(Workbook.zip(Map.of("content.xml", "<office/>")), 1, ".ods");
        refused(Arrays.copyOf(good, good.length / 2), 1, "damaged");
        refused(oneRow("0", text("A"), "<c><v>1</c>"), 2, "damaged");
    }

    @Test
    void aSmallFileThatUnpacksHugeIsRefused() {
        String strings = "<si><t>x</t></si>".repeat(4_000_000);
        tooLarge(
                new Workbook()
                        .sharedStrings(strings)
                        .sheet("S", "visible", HEADER)
                        .bytes(),
                "64 MiB");
        tooLarge(oneRow("0", text("A"), text("x".repeat(2 << 20))), "1 MiB");
    }

    private static String formatted(String value) {
        return "<c s=\"1\"><v>" + value + "</v></c>";
    }

    private static byte[] oneRow(String format, String sku, String price) {
        return new Workbook()
                .format(format)
                .sheet("S", "visible", HEADER, row(2, sku, price))
                .bytes();
    }
}
