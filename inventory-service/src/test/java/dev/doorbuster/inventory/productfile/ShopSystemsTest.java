package dev.doorbuster.inventory.productfile;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.inventory.product.ProductBounds;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShopSystemsTest extends FileReadingTest {
    private static final String SHOPIFY_ROWS = """
            hat,Hat,<p>Felt &amp; silk</p><ul><li><p>Warm</p></li></ul>,Hats,true,active,Size,S,HAT-S,4,12.00,15.00,https://a.example/1.jpg,
            hat,,,,,,,M,HAT-M,-2,13.00,,https://a.example/2.jpg,
            hat,,,,,,,L,,1,14.00,,,https://a.example/l.jpg
            hat,,,,,,,,,,,,https://a.example/3.jpg,
            pin,Pin,,,true,draft,Title,Default Title,,9,2.00,,,
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Handle,Title,Body (HTML),Type,Published,Status,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src,Variant Image",
                "URL handle,Title,Description,Type,Published on online store,Status,Option1 name,Option1 value,SKU,Inventory quantity,Price,Compare-at price,Product image URL,Variant image URL"
            })
    void shopifysVariantsInheritFromTheirFirstRow(String header) {
        String csv = header + "\n" + SHOPIFY_ROWS;

        assertThat(read(csv).system()).isEqualTo("Shopify");
        assertThat(rows(csv))
                .extracting(
                        ProductRow::sku,
                        ProductRow::group,
                        ProductRow::options,
                        ProductRow::price,
                        ProductRow::stock,
                        ProductRow::active,
                        ProductRow::imageUrl)
                .containsExactly(
                        tuple("HAT-S", "hat", Map.of("Size", "S"), 1200L, 4L, true, "https://a.example/1.jpg"),
                        tuple("HAT-M", "hat", Map.of("Size", "M"), 1300L, 0L, true, "https://a.example/1.jpg"),
                        tuple("hat_L", "hat", Map.of("Size", "L"), 1400L, 1L, true, "https://a.example/l.jpg"),
                        tuple("pin", "pin", Map.of(), 200L, 9L, false, null));
        assertThat(rows(csv).subList(0, 3))
                .extracting(ProductRow::title, ProductRow::description, ProductRow::categories)
                .containsOnly(tuple("Hat", "Felt & silk\n• Warm", List.of("Hats")));
        assertThat(warnings(csv))
                .satisfiesExactly(
                        negative -> assertThat(negative).startsWith("3: ").contains("negative"),
                        made -> assertThat(made).startsWith("4: ").contains("no SKU", "2 such rows"));
    }

    @Test
    void anExportSavedAgainBySomeSpreadsheetReadsTheSame() {
        String csv =
                "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\nhat,Mütze,Größe,S,A,12.50\nhat,,,M,B,13.50\n";
        String saved = "My products\t\t\r\n" + csv.replace(',', '\t').replace('.', ',');

        assertThat(read(saved.getBytes(UTF_16)).rows())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("line")
                .hasSize(2)
                .isEqualTo(rows(csv));
    }

    @Test
    void aProductMayStandBelowItsVariants() {
        assertThat(rows("Handle,Title,Published,Variant SKU\nHAT,,,B\npin,Pin,true,C\nhat,Hat,false,A"))
                .extracting(ProductRow::title, ProductRow::active)
                .containsExactly(tuple("Hat", false), tuple("Pin", true), tuple("Hat", false));
    }

    @Test
    void aVariantIsBadIfItsProductsStatusCannotBeRead() {
        assertThat(errors("Handle,Title,Status,Variant SKU\nhat,Hat,soon,A\nhat,,,B".getBytes(UTF_8)))
                .satisfiesExactly(
                        own -> assertThat(own).startsWith("2: active \"soon\""),
                        inherited -> assertThat(inherited).startsWith("3: Its product in line 2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ID,Type,SKU,Name,Published,Description,In stock?,Stock,Sale price,Regular price,Categories,Images,Parent,Attribute 1 name,Attribute 1 value(s)",
                "ID,Typ,Artikelnummer,Name,Veröffentlicht,Beschreibung,Vorrätig?,Lager,Angebotspreis,Regulärer Preis,Kategorien,Bilder,Übergeordnetes Produkt,Attribut 1 Name,Attribut 1 Wert(e)"
            })
    void wooCommercesVariationsNameTheirParent(String header) {
        String csv = header + """

                8,variation,,Hat - S,1,,1,3,9,12,,,id:7,Size,S
                7,variable,,Hat &amp; band,-1,<b>Felt</b>\\nWarm,1,,,,"Men > Hats, Tea\\, coffee","https://a.example/w_1,h_2.jpg, https://a.example/2.jpg",,Size,"S, M"
                9,"simple, virtual",PIN,Pin,1,,1,,,2,,,,Colour,Red
                10,simple,MUG,Mug,1,,0,,,5,,,,,
                11,external,FAR,Far,1,,1,,,5,,,,,
                12,variable,BAG,Bag,1,,1,,,,,,,,
                """;

        assertThat(rows(csv))
                .extracting(
                        ProductRow::sku,
                        ProductRow::title,
                        ProductRow::group,
                        ProductRow::options,
                        ProductRow::price,
                        ProductRow::stock,
                        ProductRow::active)
                .containsExactly(
                        tuple("woocommerce_8", "Hat & band", "id:7", Map.of("Size", "S"), 1200L, 3L, false),
                        tuple("PIN", "Pin", null, Map.of(), 200L, null, true),
                        tuple("MUG", "Mug", null, Map.of(), 500L, 0L, true));
        assertThat(rows(csv).get(0))
                .extracting(ProductRow::description, ProductRow::categories, ProductRow::imageUrl)
                .containsExactly("Felt\nWarm", List.of("Men > Hats", "Tea, coffee"), "https://a.example/w_1,h_2.jpg");
        assertThat(warnings(csv))
                .satisfiesExactly(
                        sale -> assertThat(sale).startsWith("2: ").contains("sale price"),
                        made -> assertThat(made).startsWith("2: ").contains("no SKU"),
                        count -> assertThat(count).startsWith("4: ").contains("no stock count"),
                        external -> assertThat(external).startsWith("6: ").contains("skipped"),
                        empty -> assertThat(empty).startsWith("7: ").contains("no variant"));
    }

    @Test
    void wooCommercesQuestionTellsItsFlagFromACount() {
        assertThat(rows("SKU,REGULAR PRICE,IN STOCK?,In stock\nA,1,1,5\nB,1,0.0,"))
                .extracting(ProductRow::stock)
                .containsExactly(5L, 0L);
    }

    @Test
    void magentosParentsListTheirVariants() {
        String csv = """
                sku,store_view_code,product_type,name,categories,product_online,visibility,price,qty,base_image,configurable_variations
                HAT-S,,simple,Hat-S-Red,,1,Not Visible Individually,12.000000,7.0000,/h/a/hat.jpg,
                HAT-S,de,simple,Hut,,,,,,,
                HAT-M,,simple,Hat-M-Red,,2,Not Visible Individually,13.000000,1.0000,,
                PART,,simple,Part,,1,Not Visible Individually,1.000000,1.0000,,
                HAT,,configurable,Hat,"Default Category/Hats,Default Category,Default Category/Tea, coffee",1,"Catalog, Search",,0,,"sku=HAT-S,size=S,color=Red, dark|sku=HAT-M,size=M,color=Red"
                HAT,de,configurable,Hut,,,,,,,
                KIT,,bundle,Kit,,1,"Catalog, Search",20,0,,
                """;

        assertThat(rows(csv))
                .extracting(
                        ProductRow::sku,
                        ProductRow::title,
                        ProductRow::group,
                        ProductRow::options,
                        ProductRow::stock,
                        ProductRow::active)
                .containsExactly(
                        tuple("HAT-S", "Hat", "HAT", Map.of("size", "S", "color", "Red, dark"), 7L, true),
                        tuple("HAT-M", "Hat", "HAT", Map.of("size", "M", "color", "Red"), 1L, false),
                        tuple("PART", "Part", null, Map.of(), 1L, false));
        assertThat(rows(csv).get(0))
                .extracting(ProductRow::price, ProductRow::categories, ProductRow::imageUrl)
                .containsExactly(1200L, List.of("Hats", "Tea, coffee"), null);
        assertThat(warnings(csv))
                .satisfiesExactly(
                        picture -> assertThat(picture).contains("no URL"),
                        view -> assertThat(view).contains("store view", "2 such rows"),
                        alone -> assertThat(alone).startsWith("5: ").contains("hidden"),
                        bundle -> assertThat(bundle).startsWith("8: ").contains("bundle"));
    }

    @Test
    void magentoOnesFurtherRowsAreNoProducts() {
        String csv = """
                sku,_store,_attribute_set,_type,_category,name,description,price,status,qty,_media_image
                HAT,,Default,simple,Hats,Hat,<p>Felt</p>,12.0000,2,7.0000,/h/1.jpg
                ,de,,,,Hut,,11.0000,1,,
                ,,,,Summer,,,,,,/h/2.jpg
                KIT,,Default,bundle,Hats,Kit,,20.0000,1,0.0000,
                """;

        assertThat(rows(csv))
                .extracting(ProductRow::sku, ProductRow::description, ProductRow::price, ProductRow::active)
                .containsExactly(tuple("HAT", "Felt", 1200L, false));
    }

    @Test
    void aVariationWithoutItsParentCanHideAProductButNotShowIt() {
        assertThat(rows("Type,SKU,Published,Regular price,Parent\nvariation,A,1,5,HAT\nvariation,B,0,5,HAT"))
                .extracting(ProductRow::active)
                .containsExactly(null, false);
    }

    @Test
    void aTypeThatOnlyContainsAKnownWordSkipsNothing() {
        assertThat(rows("SKU,Type,Published,Regular price\nA,External drives,1,5\nB,Variable speed drills,1,5"))
                .extracting(ProductRow::sku)
                .containsExactly("A", "B");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Handle,Variant SKU,Gift Card~card,A,true                              | gift card
            Handle,Variant SKU,Included / Canada~hat,A,false                      | this market
            Product Handle,Variant SKU,Product Is Giftcard~card,A,true            | gift card
            SKU,Type,Published,Regular price~A,subscription,1,5                   | paid for once
            Reference,Price (tax excl.),Quantity,Status~A,5,7,0                   | sold out
            Reference,Price (tax excl.),Quantity,Status~A,5,0,1                   | sold out
            Reference #,Active (0/1),Out of stock action~A,1,1                    | without stock
            """)
    void whatTheOldShopSoldDifferentlyIsAWarning(String csv, String warning) {
        assertThat(warnings(csv.replace('~', '\n'))).anyMatch(text -> text.contains(warning));
    }

    @ParameterizedTest
    @CsvSource({
        "backorder, USD, 1200,  1200,   read as 12.00",
        "backorder, USD, 12.50, 1250,",
        "backorder, JPY, 1200,  1200,",
        "Backorder, USD, 1200,  120000, read as 1200.00",
        "Backorder, USD, 12,    1200,"
    })
    void medusasHeadingsTellWhenPricesAreCents(String word, String code, String cell, long price, String warning) {
        currency = code;
        String csv = "Product Handle;Variant SKU;Variant Inventory Quantity;Variant Allow %s;Price %s\nhat;A;1;false;%s"
                .formatted(word, code, cell);

        assertThat(rows(csv)).extracting(ProductRow::price).containsExactly(price);
        assertThat(warnings(csv)).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
    }

    @Test
    void prestaShopsUnitPriceIsNotThePrice() {
        String csv =
                "Active (0/1);Name *;Price tax excluded;Reference #;Quantity;Unit price\n0;Tea;4.166667;TEA;7;20.00";

        assertThat(values(rows(csv))).containsExactly(List.of("TEA", "Tea", 417L, 7L));
        assertThat(rows(csv).get(0).active()).isFalse();
        assertThat(warnings(csv))
                .satisfiesExactly(
                        tax -> assertThat(tax).contains("excludes tax"),
                        rounded -> assertThat(rounded).contains("rounded"));
    }

    @Test
    void prestaShopsListGivesThePriceWithTax() {
        String csv = """
                "Product ID";Image;Name;Reference;Category;"Price (tax excl.)";"Price (tax incl.)";Quantity;Status;Position
                3;https://a.example/3.jpg;Tea;TEA;Drinks;5.000000;$6.00;7;1;2
                """;

        assertThat(values(rows(csv))).containsExactly(List.of("TEA", "Tea", 600L, 7L));
        assertThat(warnings(csv)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Price EUR;Price North [USD];Price USD;Option 1 Name;Option 1 Value",
                "Variant Price EUR;Variant Price North [USD];Variant Price USD;Variant Option 1 Name;Variant Option 1 Value"
            })
    void medusasPriceIsTheOneInTheShopsCurrency(String columns) {
        String csv = "Product Handle;Product Title;Product Status;Variant SKU;Variant Inventory Quantity;" + columns
                + "\nhat;Hat;proposed;A;7;11;14;12;Size;S\nhat;Hat;proposed;B;1;11;14;;Size;M";

        assertThat(rows(csv))
                .extracting(ProductRow::price, ProductRow::options, ProductRow::active)
                .containsExactly(tuple(1200L, Map.of("Size", "S"), false), tuple(1400L, Map.of("Size", "M"), false));
        assertThat(warnings(csv)).isEmpty();

        currency = "GBP";
        assertThat(rows(csv)).extracting(ProductRow::price).containsOnlyNulls();
        assertThat(warnings(csv).get(0)).contains("Price EUR", "not read");
    }

    @Test
    void venduresVariantsFollowTheirProduct() {
        String csv = """
                name:en , name:de , slug , facets                   , optionGroups , optionValues , sku , price , stockOnHand
                Hat     , Hut     , hat  , category:Hats|brand:Acme , size|colour  , S|Red        , A   , 12.00 , 1
                        ,         ,      ,                          ,              , M|Red        , B   , 13.00 , 2
                Pin     , Nadel   ,      ,                          ,              ,              , C   , 2.00  , 3
                """;

        assertThat(rows(csv))
                .extracting(ProductRow::title, ProductRow::group, ProductRow::options, ProductRow::categories)
                .containsExactly(
                        tuple("Hat", "hat", Map.of("size", "S", "colour", "Red"), List.of("Hats")),
                        tuple("Hat", "hat", Map.of("size", "M", "colour", "Red"), List.of("Hats")),
                        tuple("Pin", "Pin", Map.of(), List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Handle,Published,Variant SKU,Status/hat,true,A,draft
            Handle,Published,Variant SKU,Status/hat,false,A,active
            Handle,Variant SKU,Status/hat,A,unlisted
            SKU,Published,Regular price/A,'-1,1
            SKU,Published,Visibility in catalog/A,1,hidden
            SKU,Published,Regular price/A,-1.0,1
            sku,product_online/A,2
            Reference #;Active (0-1);Visibility/A;1;none
            Product Title,Product Status,Variant SKU/Hat,draft,A
            sku,Published,Status/A,yes,draft
            """)
    void whatAnyColumnHidesStaysHidden(String csv) {
        assertThat(rows(csv.replace('/', '\n'))).extracting(ProductRow::active).containsExactly(false);
    }

    @Test
    void aLongDescriptionIsCut() {
        String csv = "Variant SKU,Body (HTML)\nA,<style>p{}</style><p>" + "👟".repeat(30_000) + "</p>";

        assertThat(rows(csv).get(0).description())
                .hasSizeBetween(ProductBounds.DESCRIPTION - 1, ProductBounds.DESCRIPTION)
                .startsWith("👟")
                .endsWith("👟…");
        assertThat(warnings(csv)).anyMatch(warning -> warning.contains("cut"));
    }

    @Test
    void anInheritedDescriptionCountsOnceTowardsTheLimit() {
        StringBuilder csv =
                new StringBuilder("Handle,Title,Body (HTML),Variant SKU\nhat,Hat," + "x".repeat(10_000) + ",A");
        for (int variant = 0; variant < 7_000; variant++) {
            csv.append("\nhat,,,V").append(variant);
        }

        assertThat(rows(csv.toString())).hasSize(7_001);
    }

    @Test
    void whatParentsListCountsTowardsTheLimit() {
        String parent = "P," + "sku=a|".repeat(100_000) + "\n";

        tooLarge(("sku,configurable_variations\n" + parent.repeat(7)).getBytes(UTF_8), "characters");
    }
}
