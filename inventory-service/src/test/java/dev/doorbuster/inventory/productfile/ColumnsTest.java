package dev.doorbuster.inventory.productfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.inventory.importing.FileColumn;
import dev.doorbuster.inventory.importing.ImportErrors;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the columns of a file from no known system are read, shown and chosen. */
class ColumnsTest extends FileReadingTest {
    private static final String UNKNOWN = """
            Our range, spring
            Ref;Label;Retail;Model;Size
            H1;Hat, warm, red, of felt, with a band, lined;12,50;hat;S
            H2;Hat;13,50;hat;M
            """;

    @Test
    void eachColumnIsShownWithItsFieldAndAnExample() {
        String csv = "Item No.,Price,Offer price,Weight,Old stock\nA,,,1 kg,\nB,5,4,2 kg,";

        assertThat(read(csv).columns())
                .containsExactly(
                        new FileColumn(1, "Item No.", "sku", "A", null),
                        new FileColumn(2, "Price", "price", "5", null),
                        new FileColumn(3, "Offer price", null, "4", true),
                        new FileColumn(4, "Weight", null, "1 kg", null),
                        new FileColumn(5, "Old stock", null, null, null));
        assertThat(warnings(csv)).singleElement().asString().startsWith("1: The column \"Offer price\" is not read");
    }

    @ParameterizedTest
    @CsvSource({
        "isVisible,true",
        "qty_available,true",
        "促销价,true",
        "Lagermenge,true",
        "EUR,true",
        "Country,",
        "Publisher,",
        "Size,"
    })
    void anUnreadColumnIsDoubtfulByItsHeading(String heading, Boolean doubtful) {
        assertThat(read("sku,title," + heading + "\nA,Hat,1").columns().get(2).doubtful())
                .isEqualTo(doubtful);
    }

    @Test
    void aPlainFileIsTakenAtItsWord() {
        String csv =
                "SKU,Description,Category,Group,Size,Options,Merchant SKU\nA,<b>Hot</b> &amp; dry,\"Tea,coffee\",Drinks,L,gift,M1";

        assertThat(read(csv).system()).isNull();
        assertThat(rows(csv))
                .extracting(
                        ProductRow::description,
                        ProductRow::categories,
                        ProductRow::group,
                        ProductRow::options,
                        ProductRow::merchantSku)
                .containsExactly(tuple("<b>Hot</b> &amp; dry", List.of("Tea,coffee"), null, Map.of(), null));
        refused("sku,stock\nA,-2", 2, "from 0");
    }

    @Test
    void aCommaWithoutASpaceSeparatesCategories() {
        assertThat(rows("sku,categories\nA,\"Hats,Tea, coffee,1,000 pieces\"")
                        .get(0)
                        .categories())
                .containsExactly("Hats", "Tea, coffee", "1,000 pieces");
    }

    @Test
    void aFileWithoutAKnownHeaderIsRefusedWithItsColumns() {
        assertThatThrownBy(() -> read(UNKNOWN))
                .isInstanceOfSatisfying(
                        ImportErrors.FileRefused.class,
                        refusal -> assertThat(refusal.columns)
                                .extracting(FileColumn::heading, FileColumn::field)
                                .containsExactly(
                                        tuple("Ref", null),
                                        tuple("Label", null),
                                        tuple("Retail", null),
                                        tuple("Model", null),
                                        tuple("Size", null)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku:Ref title:label price:Retail group:Model option:Size",
                "sku:#1 title:#2 price:#3 group:#4 option:#5"
            })
    void aMapServesAnUnknownSystem(String choices) {
        map = List.of(choices.split(" ", -1));

        assertThat(rows(UNKNOWN))
                .extracting(ProductRow::sku, ProductRow::price, ProductRow::group, ProductRow::options)
                .containsExactly(
                        tuple("H1", 1250L, "hat", Map.of("Size", "S")), tuple("H2", 1350L, "hat", Map.of("Size", "M")));
    }

    @Test
    void aChosenColumnTakesThePlaceOfTheUsualOne() {
        map = List.of("price:Sale price", "ignore:Published");
        String csv = "SKU,Name,Published,Sale price,Regular price,Stock\nA,Hat,-1,9,12,1";

        assertThat(rows(csv)).extracting(ProductRow::price, ProductRow::active).containsExactly(tuple(900L, null));
        assertThat(read(csv).ignoredColumns()).containsExactly("Published", "Regular price");
        assertThat(warnings(csv)).isEmpty();
    }

    @Test
    void aMapSettlesTwoColumnsForOneField() {
        map = List.of("price:#3");

        assertThat(rows("sku,Price,Price\nA,1,2").get(0).price()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            price               | FIELD:HEADING
            cost:Note           | takes only sku
            price:Retail        | none such
            price:#9            | none such
            title:Note          | several
            title:#3 price:#3   | twice
            title:#3 title:#4   | both give title
            ignore:sku          | a column for sku
            """)
    void aBadMapIsRefused(String choices, String cause) {
        map = List.of(choices.split(" ", -1));

        assertThatThrownBy(() -> read("sku,price,Note,Note\nA,1,x,y")).hasMessageContaining(cause);
    }

    @Test
    void anyOtherSkuBecomesTheMerchantsAndGetsAValidOneOfItsOwn() {
        List<String> originals =
                List.of("Hat 1", "Hat/1", "hat 1", "帽子", "手套", "..", "x".repeat(127) + "a", "x".repeat(127) + "b");
        List<ProductRow> rows = rows("sku,price\n" + String.join(",1\n", originals) + ",1");

        assertThat(rows).extracting(ProductRow::merchantSku).isEqualTo(originals);
        assertThat(rows).allMatch(ProductRow::derivedSku);
        assertThat(rows)
                .extracting(ProductRow::sku)
                .doesNotHaveDuplicates()
                .allMatch(sku -> sku.matches("[\\w.-]{3,64}"));
        // Shops hold products under such SKUs, so the way of deriving them must never change.
        assertThat(rows.get(0).sku()).isEqualTo("Hat-1-e1fe731d70a295b1");
        refused("sku,price\nHat 1,1\nHat 1,2", 3, "\"Hat 1\" is a duplicate");
        refused("sku,price\n3/10/2026,1", 2, "a date");
        assertThat(rows("sku,price\n'3/10/12,1").get(0).merchantSku()).isEqualTo("3/10/12");
    }
}
