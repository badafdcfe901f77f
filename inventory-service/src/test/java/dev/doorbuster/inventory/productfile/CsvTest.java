package dev.doorbuster.inventory.productfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.inventory.importing.ReadingLimits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends FileReadingTest {
    private static final List<List<Object>> CLEAN =
            List.of(List.of("007", "Mug, blue", 1999L, 0L), List.of("TV-1", "TV 55\"", 129950L, 1200L));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,title,price,stock\n007,\"Mug, blue\",19.99,0\nTV-1,\"TV 55\"\"\",1299.50,1200\n",
                "\uFEFF\"sku\",title,price,stock\r\n007,\"Mug, blue\",19.99,0\r\nTV-1,TV 55\",1299.5,1200",
                "sku,title,price,stock\r007,\"Mug, blue\",$19.99,0\rTV-1,TV 55\",\"$1,299.50\",\"1,200\"\r",
                "SKU;Name;Price;Qty\n007;Mug, blue;19,99;0\nTV-1;TV 55\";1.299,50 $;1.200\n",
                "sep=;\nsku;title;price;stock\n007;Mug, blue;19,99 USD;0,00\nTV-1;TV 55\";1\u00A0299,5;1\u202F200\n",
                "\uFEFFsep=~\r\nsku~title~price~stock\r\n007~Mug, blue~19.99~0\r\nTV-1~TV 55\"~1'299.50~1200 pcs\r\n",
                "Stock \tUnit Price (USD)\tnote\tProduct_Name\tItem No.\n0\t19.99\t\tMug, blue\t007\n1200.0\t1.2995E+03\t\tTV 55\"\tTV-1",
                "商品编码*,商品名称（必填）,价格,库存（件）\n007,\"Mug, blue\",１９．９９,0\nTV-1,TV 55\",1299.50,1200件\n",
                "Prices; spring, 2026\n\nSKU,all\n,,\nsku,title,price,stock,\n007,\"Mug, blue\",19.99,0,\n  \n,,,,\nTV-1,TV 55\",1299.5,1200,\n,,,,\n",
                "编号,SKU,名称,\"Price (USD, incl. VAT)\",当前库存(台)\n1,007,\"Mug, blue\",19.99,0\n2,TV-1,TV 55\",1299.5,1200",
                "Export, SKU, price, stock\nsku;title;price;stock on hand\n007;Mug, blue;19,99;0\nTV-1;TV 55\";1299,5;1200",
                "SKU, price\nsku,title,price,stock\n007,\"Mug, blue\",19.99,0\nTV-1,TV 55\",1299.5,1200",
                "sku, title, price, stock\n=\"007\", \"Mug, blue\" , 19.99, 0\n'TV-1,\u00A0TV 55\" , US$ 1299.50, +1200\n",
            })
    void everyDialectGivesTheRowsOfACleanFile(String csv) {
        assertThat(values(rows(csv))).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void linesAreCountedAsAnEditorCountsThem(String end) {
        String csv = "sep=,\nTitle\n\nsku,description\nA,\"one\n\nthree\"\n\nB,x\n".replace("\n", end);

        assertThat(rows(csv))
                .extracting(ProductRow::line, ProductRow::description)
                .containsExactly(tuple(5, "one\n\nthree"), tuple(9, "x"));
        refused(csv + ",no sku", 10, "sku is missing");
    }

    @Test
    void aBlankOrAbsentCellSetsNothing() {
        assertThat(rows("sku,title,stock,active\nA,, ,\nB"))
                .containsExactly(
                        new ProductRow(
                                2, "A", false, null, null, null, null, null, null, null, null, null, null, null, null,
                                null, null, null),
                        new ProductRow(
                                3, "B", false, null, null, null, null, null, null, null, null, null, null, null, null,
                                null, null, null));
    }

    @ParameterizedTest
    @CsvSource({"Yes,no", "TRUE,False", "1,0", "是,否", "上架,下架", "WAHR,FALSCH", "Y,N", "active,draft"})
    void yesAndNoAreUnderstoodAsSpreadsheetsWriteThem(String yes, String no) {
        assertThat(rows("sku,active,sale only\nA," + yes + "," + no))
                .extracting(ProductRow::active, ProductRow::saleOnly)
                .containsExactly(tuple(true, false));
    }

    @ParameterizedTest
    @CsvSource({"inStock", "InStock", "INSTOCK", "in_stock", "In stock?"})
    void aFlagForBeingInStockIsNoCount(String flag) {
        byte[] csv = ("sku," + flag + ",In stock\nA,1,500\n").getBytes(UTF_8);

        assertThat(read(csv).ignoredColumns()).containsExactly(flag);
        assertThat(read(csv).rows().get(0).stock()).isEqualTo(500);
    }

    @Test
    void columnsThatAreNotReadAreNamed() {
        byte[] csv = "sku,Price (old),Weight,,price,\nA,1,,x,2,\n".getBytes(UTF_8);

        assertThat(read(csv).ignoredColumns()).containsExactly("Price (old)", "Weight", "(column 4)");
        assertThat(read(csv).rows().get(0).price()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sku,price/A,1/B,2/A,3              | 4 | line 2 has it too
            sku,price/1.23E+11,1               | 2 | lost digits
            sku;price/1,23457E+11;1            | 2 | lost digits
            sku,price/3月10日,1                 | 2 | a date
            sku,price/2026-03-10 00:00:00,1    | 2 | a date
            sku,price/"123,456",1              | 2 | an amount
            sku,price/A,19,99                  | 2 | 3 cells
            sku,price,stock/A,19,99,           | 2 | 4 cells
            sku,price,stock/A,19,5,            | 2 | 4 cells
            sku,price,/A,19,99                 | 2 | 3 cells
            sku,title/A,x/B,"open/C,y          | 3 | quote
            sku,title/A,"Big" mug              | 2 | quote
            sku,title/A,#REF!                  | 2 | formula
            sku,active/A,maybe                 | 2 | yes or no
            sku,image/A,javascript:alert(1)    | 2 | URL
            sku,stock,stockDelta/A,1,1         | 2 | not both
            sku,price,currency/A,1,usd/B,1,EUR | 3 | USD
            /sku,Price,价格/A,1,2               | 2 | both give price
            sku,Price (€)/A,1                  | 1 | USD
            title,price/Mug,1                  | 1 | header
            <html><table>                      | 1 | HTML
            ``                                 | 1 | empty
            """)
    void anErrorIsNamedWithItsLine(String csv, int line, String cause) {
        refused(csv.replace('/', '\n'), line, cause);
    }

    @Test
    void allErrorsAreCountedAndTheFirstHundredListed() {
        byte[] csv = ("sku,price\nA,\"1,234\"\n" + ",1\n".repeat(150)).getBytes(UTF_8);

        assertThat(errors(csv)).hasSize(100).first().asString().startsWith("2: price");
        assertThatThrownBy(() -> read(csv)).hasMessageContaining("151 errors");
    }

    @Test
    void everySizeHasALimit() {
        refused("sku,title\nA," + "x".repeat(256), 2, "may have 255");
        refused("sku,title\nA,\"" + "x\n".repeat(600_000) + "\"", 2, "million");
        refused("sku,title\nA,x" + "\u0301\u0316".repeat(400_000), 2, "800001 characters");
        refused("sku,title\nA,x" + ",".repeat(ReadingLimits.COLUMNS), 2, "16384 columns");
        tooLarge(("sku,title\n" + ",x\n".repeat(ReadingLimits.ROWS + 1)).getBytes(UTF_8), "200000 rows");
        tooLarge(("sku,title\n" + "\n".repeat(ReadingLimits.LINES)).getBytes(UTF_8), "2000000 lines");
    }
}
